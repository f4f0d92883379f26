import Std.Data.DHashMap
import Boardproof.Components.Counting
import Boardproof.Endings.Unfolding
/-! # A model's number of solutions, by connected components whose counts are cached -/

namespace Boardproof.Components

open Ending Search

/-- The clauses, with each one's variables and each literal's clauses. -/
structure Graph where
  all : Array Clause
  size : Nat
  priorities : Array Nat
  reads : Array Bits
  reads_eq : reads = all.map fun clause => .ofList (clause.map (·.var))
  /-- At `2 * v`, the clauses that have `v` negated, and then those that have it plain. -/
  lists : Array Bits
  lists_eq : lists = .ofFn (n := 2 * size) fun i =>
    .ofList ((List.range all.size).filter (⟨i / 2, i.val % 2 = 1⟩ ∈ all.getD · []))

namespace Graph

variable (g : Graph)

@[inline] def variablesOf (id : Nat) : Bits := g.reads.getD id .empty

@[inline] def clausesWith (v : Nat) (value : Bool) : Bits :=
  g.lists.getD (2 * v + value.toNat) .empty

theorem has_variablesOf {id : Nat} {l : Literal} (mem : l ∈ g.all.getD id []) :
    (g.variablesOf id).has l.var := by
  by_cases lt : id < g.all.size <;> simp [variablesOf, g.reads_eq, lt] at mem ⊢
  exact ⟨l, mem, rfl⟩

theorem has_clausesWith {v : Nat} (lt : v < g.size) (value : Bool) (id : Nat) :
    (g.clausesWith v value).has id ↔ ⟨v, value⟩ ∈ g.all.getD id [] := by
  have : 2 * v + value.toNat < 2 * g.size ∧ (2 * v + value.toNat) / 2 = v ∧
      decide (value.toNat % 2 = 1) = value := by cases value <;> simp <;> omega
  by_cases inside : id < g.all.size <;> simp [clausesWith, g.lists_eq, this, inside]

/-- The piece of `p` that these variables lead to. Nothing rests on it. -/
def component (p : Part) : (rounds : Nat) → (new : Bits) → (rest : Part) → Part
  | 0, _, _ => p
  | rounds + 1, new, rest =>
    if new.isEmpty then p.without rest else
    let variables := rest.variables.diff new
    let clauses := new.foldr (start := rest.clauses) fun v s =>
      (s.diff (g.clausesWith v false)).diff (g.clausesWith v true)
    let far := (rest.clauses.diff clauses).foldr (fun id s => s.diff (g.variablesOf id)) variables
    component p rounds (variables.diff far) ⟨variables, clauses⟩

def isApart (q p : Part) : Bool :=
  let rest := p.without q
  q = p || (q.variables.diff p.variables).isEmpty && (q.clauses.diff p.clauses).isEmpty &&
    q.clauses.members.all (fun id => (g.variablesOf id).common rest.variables == 0) &&
    q.variables.members.all fun v => v < g.size &&
      (g.clausesWith v false).common rest.clauses == 0 &&
      (g.clausesWith v true).common rest.clauses == 0

theorem apart_of {q p : Part} (test : g.isApart q p) : q.Apart p g.all := by
  simp only [isApart, Bool.or_eq_true, Bool.and_eq_true, decide_eq_true_eq, List.all_eq_true,
    Bits.isEmpty_iff, Bits.mem_members, beq_iff_eq, Bits.common_eq, Bits.count_eq_zero,
    Part.without, Bits.has_diff] at test
  obtain rfl | ⟨⟨⟨variables, clauses⟩, reads⟩, lists⟩ := test
  · exact ⟨fun _ => id, fun _ => id, fun _ h _ _ live => iff_of_true live h⟩
  refine ⟨by simpa using variables, by simpa using clauses,
    fun id mem l listed live => ⟨fun h => ?_,
    fun h => by simpa [live] using reads id h _ (g.has_variablesOf listed)⟩⟩
  obtain ⟨⟨lt, negated⟩, plain⟩ := lists l.var h
  have there := (g.has_clausesWith lt l.positive id).2 listed
  cases sign : l.positive <;> rw [sign] at there
  · simpa [mem] using negated id there
  · simpa [mem] using plain id there

/-- The variable to branch on. -/
def busiest (p : Part) : Nat :=
  Prod.snd <| p.variables.foldr (start := (0, 0)) fun v best =>
    let score := g.priorities.getD v 0 + (g.clausesWith v false).common p.clauses +
      (g.clausesWith v true).common p.clauses
    if best.1 ≤ score then (score, v) else best

abbrev Count (p : Part) := { n // HasCount (p.Solution g.all) n }

abbrev Counting := StateT (Std.DHashMap Part g.Count) Option

/-- The sum over a variable's values. `count` is told which clauses may have become short. -/
@[inline] def branch (count : (p : Part) → Bits → g.Counting (g.Count p)) (p : Part) (v : Nat)
    (touched : Bits) : g.Counting (g.Count p) :=
  if live : v < g.size ∧ p.variables.has v then do
    let ⟨m, off⟩ ← count (p.given v (g.clausesWith v false)) (touched.union (g.clausesWith v true))
    let ⟨n, on⟩ ← count (p.given v (g.clausesWith v true)) (touched.union (g.clausesWith v false))
    return ⟨m + n, (count_given live.2 (g.has_clausesWith live.1 false) off).add
      (count_given live.2 (g.has_clausesWith live.1 true) on) fun x => by cases x v <;> simp⟩
  else failure

def count : (depth : Nat) → (p : Part) → (touched : Bits) → g.Counting (g.Count p)
  | 0, _, _ => failure
  | depth + 1, p, touched => do
    let short := (touched.inter p.clauses).filter fun id =>
      (g.variablesOf id).common p.variables ≤ 1
    let units := short.members
    if broken : ∃ id ∈ units, (g.variablesOf id).common p.variables = 0 then
      return ⟨0, [], .nil, fun x => iff_of_false nofun fun solution => by
        obtain ⟨id, mem, empty⟩ := broken
        obtain ⟨l, listed, live, -⟩ := solution.2 id (by simp [units, short] at mem; exact mem.1.2)
        exact Bits.count_eq_zero.1 (Bits.common_eq .. ▸ empty) _ (g.has_variablesOf listed) live,
          rfl⟩
    else if let id :: _ := units then
      g.branch (count depth) p (((g.variablesOf id).inter p.variables).members.headD 0) short
    else if done : p.variables.isEmpty ∧ p.clauses.isEmpty then
      return ⟨1, [fun _ => false], by simp, fun x => by
        simp [Part.Solution, Bits.has_of_isEmpty done.1, Bits.has_of_isEmpty done.2, funext_iff],
          rfl⟩
    else
      let first := p.variables.foldr (fun v _ => v) 0
      let q := g.component p (g.size + 1) (Bits.empty.insert first) p
      if apart : g.isApart q p then
        let own ← match (← get).get? q with
          | some known => pure known
          | none => do
            let found ← g.branch (count depth) q (g.busiest q) .empty
            modify (·.insert q found)
            pure found
        let others ← count depth (p.without q) .empty
        return ⟨own * others, count_apart (g.apart_of apart) own.2 others.2⟩
      else failure

end Graph

/-! ## Rows as clauses -/

/-- Clauses which say that no more than so many of the literals are false. -/
def atMostFalse : (most : Nat) → List Literal → List Clause
  | _, [] => []
  | 0, l :: rest => [l] :: atMostFalse 0 rest
  | most + 1, l :: rest =>
    if rest.length ≤ most then []
    else (atMostFalse most rest).map (l :: ·) ++ atMostFalse (most + 1) rest

theorem atMostFalse_iff {a : Assignment} {most : Nat} {ls : List Literal} :
    (∀ c ∈ atMostFalse most ls, c.Holds a) ↔ ls.length ≤ ls.countP (·.value a) + most := by
  have cons (l : Literal) (c : Clause) : Clause.Holds (l :: c) a ↔ l.value a ∨ c.Holds a := by
    simp [Clause.Holds]
  have nil : ¬Clause.Holds [] a := nofun
  fun_induction atMostFalse most ls with
  | case1 => simp
  | case2 l rest ih =>
    have := rest.countP_le_length (p := (·.value a))
    refine List.forall_mem_cons.trans ((and_congr (cons l []) ih).trans ?_)
    cases h : l.value a <;> simp [h, nil] <;> omega
  | case3 => simp; omega
  | case4 most l rest _ fewer same =>
    refine List.forall_mem_append.trans ((and_congr List.forall_mem_map same).trans ?_)
    cases h : l.value a <;> simp only [cons, h, Bool.false_eq_true, false_or, fewer] <;>
      simp [h] <;> omega

def clausesOf (row : Threshold) : List Clause :=
  if row.terms.length < row.least then [[]]
  else atMostFalse (row.terms.length - row.least) row.literals

/-- The row needs one of its literals, all of them, or all but one. -/
def isClausal (row : Threshold) : Bool :=
  row.terms = ones row.literals && (row.least ≤ 1 || row.terms.length ≤ row.least + 1)

theorem clausesOf_iff {a : Assignment} {row : Threshold} (plain : isClausal row) :
    (∀ c ∈ clausesOf row, c.Holds a) ↔ row.Holds a := by
  have unweighted := of_decide_eq_true (Bool.and_eq_true_iff.1 plain).1
  have length : row.literals.length = row.terms.length := List.length_map _
  have := row.literals.countP_le_length (p := (·.value a))
  rw [Threshold.Holds, congrArg (weigh a) unweighted, weigh_ones, clausesOf]
  split
  · exact iff_of_false (by simp [Clause.Holds]) (by omega)
  · rw [atMostFalse_iff]; omega

/-- The number of solutions, if the rows are clauses on the placement variables. -/
def count (M : Model) (wf : M.WellFormed) (priorities : List Nat) :
    Option { n // HasCount M.Solution n } :=
  let rows := unfolded M
  if clausal : M.connections = [] ∧ rows.all isClausal then
    let all := rows.flatMap clausesOf
    if plain : ∀ c ∈ all, ∀ l ∈ c, l.var < M.placements then do
      let g : Graph := ⟨all.toArray, M.placements, priorities.toArray, _, rfl, _, rfl⟩
      let whole : Part := ⟨.ofList (List.range M.placements), .ofList (List.range all.length)⟩
      let (⟨n, counted⟩, _) ← g.count (2 * M.placements + 2) whole whole.clauses {}
      return ⟨n, counted.imp fun _ h => ⟨h.1, fun x => (h.2.1 x).trans (by
        have ⟨agree, gates⟩ := extend_spec wf x
        have each (c) (mem : c ∈ all) : Clause.Holds c (extend M x) ↔
            ∃ l ∈ c, l.var < M.placements ∧ l.value x :=
          exists_congr fun l => and_congr_right fun h => by
            rw [Literal.value_congr (plain c mem l h) agree, and_iff_right (plain c mem l h)]
        have says : (∀ c ∈ all, c.Holds (extend M x)) ↔ ∀ row ∈ M.rows, row.Holds (extend M x) := by
          rw [← unfolded_iff gates, List.forall_mem_flatMap]
          exact forall_congr' fun row => forall_congr' fun mem =>
            clausesOf_iff (List.all_eq_true.1 clausal.2 row mem)
        rw [solution_iff wf, ← says, clausal.1, and_iff_left (b := ∀ _ ∈ [], _) nofun]
        refine and_congr (by simp only [whole, Bits.has_ofList]; clear each says; grind) ?_
        simp +contextual only [each]
        simp +contextual [List.forall_mem_iff_forall_getElem (l := all), whole, g]), h.2.2⟩⟩
    else none
  else none

end Boardproof.Components
