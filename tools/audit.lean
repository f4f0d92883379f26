/-
Checks DIMACS formulas against LRAT proofs with Lean's verified checker.

    lean --run audit.lean A.cnf A.lrat B.cnf B.lrat ...

Prints one status line for each pair, in order. `LRAT.check_sound` proves that a formula has no
model if `LRAT.check` accepts any proof of it. So only the reading of the formula is trusted here.
-/
import Std.Tactic.BVDecide.LRAT
import Std.Data.HashMap

open Std.Sat Std.Tactic.BVDecide

def readFormula (path : String) : IO (CNF Nat) := do
  let mut clauses : Array (CNF.Clause Nat) := #[]
  let mut clause : CNF.Clause Nat := []
  for line in ← IO.FS.lines path do
    if line.startsWith "c" || line.startsWith "p" then continue
    for word in line.splitOn " " do
      if word.isEmpty then continue
      let some literal := word.toInt? | throw (.userError s!"not a literal: {word}")
      if literal == 0 then
        clauses := clauses.push clause.reverse
        clause := []
      else
        clause := (literal.natAbs - 1, decide (literal > 0)) :: clause
  unless clause.isEmpty do throw (.userError "the last clause does not end in 0")
  return ⟨clauses⟩

/-- The checker numbers added clauses one after another, whatever ids the proof gives them. -/
def renumber (given : Nat) (proof : Array LRAT.IntAction) : Array LRAT.IntAction := Id.run do
  let mut ids : Std.HashMap Nat Nat := {}
  let mut last := given
  let mut result := #[]
  for action in proof do
    let known := ids
    let new (old : Nat) := if old ≤ given then old else known.getD old 0
    match action with
    | .del old => result := result.push (.del (old.map new))
    | .addEmpty _ hints => return result.push (.addEmpty (last + 1) (hints.map new))
    | .addRup id clause hints =>
      last := last + 1
      result := result.push (.addRup last clause (hints.map new))
      ids := ids.insert id last
    | .addRat .. => break
  return result

def status (formula proof : String) : IO String := do
  try
    let cnf ← readFormula formula
    let actions := renumber cnf.clauses.size (← LRAT.loadLRATProof proof)
    return if LRAT.check actions cnf then "s VERIFIED" else "s NOT VERIFIED"
  catch error =>
    return s!"s NOT VERIFIED: {(toString error).quote}"

def main : List String → IO Unit
  | formula :: proof :: rest => do
    IO.println (← status formula proof)
    main rest
  | _ => pure ()
