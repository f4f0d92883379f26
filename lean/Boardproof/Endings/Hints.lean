import Boardproof.Check.Evidence
import Boardproof.Search.Run
/-!
# Reading an ending

All of it is advice on how to work the answer out, and no theorem depends on how it is read.
-/

namespace Boardproof.Ending

inductive Method where
  | search (advice : Search.Advice)
  | sweep (along : List Nat)

/-- The ending in this evidence, if it has one, as its key and what that holds. -/
def find? (evidence : Json) : Option (String × Json) :=
  ["search", "sweep", "components", "product", "best"].findSome? fun key =>
    (evidence.get? key).map (key, ·)

/-- One ending for each element of the group, the identity's first, or else the only one. -/
def listed (evidence : Json) : Read (List (String × Json)) :=
  match evidence.get? "burnside" with
  | some endings => endings.toList fun ending => pure ((find? ending).getD ("sweep", ending))
  | none => pure (find? evidence).toList

/-- The endings of a count. Those under `tally` were made for a model without the rows that fix the
measure, so the ids in their steps are of no use. -/
def ofCount (evidence : Json) : Read (List (String × Json)) := do
  let some tally := evidence.get? "tally" | listed evidence
  (← listed tally).mapM fun
    | ("best", spec) => do (find? (← spec.get "count")).elim (reject "best: it has no count") pure
    | (key, .table entries) => pure (key, .table (entries.filter (·.1 ∉ ["steps", "rows"])))
    | ending => pure ending

def first (endings : List (String × Json)) : Read (String × Json) :=
  endings.head?.elim (reject "the evidence has no list, search or sweep") pure

def readOrder (spec : Json) : Read (List Nat) :=
  (spec.getD "along" (spec.getD "order" (.list []))).toList readVariable

/-- A tree in prefix order: a variable and then its two subtrees, or 0 for a leaf. -/
def readTree (json : Json) : Read Search.Tree := do
  let trees ← (← json.toNats).foldrM (init := []) fun
    | 0, later => pure (.leaf :: later)
    | v + 1, inside :: outside :: later => pure (.branch v inside outside :: later)
    | _, _ => reject "the tree lacks a case"
  let [tree] := trees | reject "the tree goes on after its last case"
  return tree

/-- A product is swept one part after another, as the table shrinks to one entry between them. -/
def readMethod (placements : Nat) : String × Json → Read Method
  | ("search", spec) => do
    let bounds ← (← spec.get "bounds").toList (·.toText)
    return .search {
      byGain := "gain" ∈ bounds, byCliques := "cliques" ∈ bounds
      byLookahead := "lookahead" ∈ bounds, early := spec.get? "early" != some (.int 0)
      order := ← readOrder spec, tree := ← readTree (spec.getD "tree" (.list [.int 0]))
      visits := (← (← spec.get "visits").toNats).sum }
  | ("product", spec) => do
    let parts ← spec.toList fun part => do
      let share ← (← part.get "variables").toList readVariable
      let counted := ((part.get? "best").bind (·.get? "count")).getD part
      let order ← (find? counted).elim (pure []) (readOrder ·.2)
      return (order.filter (· ∈ share) ++ share).eraseDups
    return .sweep parts.flatten
  | ("sweep", spec) => return .sweep ((← readOrder spec).filter (· < placements))
  | ("components", _) => return .sweep (List.range placements)
  | (key, _) => reject s!"\"{key}\" gives only the greatest entry of a tally"

/-- `images` says what becomes of each placement variable when squares and kinds are permuted. -/
def readSymmetries (M : Model) (measure : Terms) (images : List Nat → List Nat → List Nat)
    (spec : Json) : Read (List (Search.Symmetry M measure)) :=
  (spec.getD "symmetries" (.list [])).toList fun json => do
    let [squares, kinds] ← json.toList (·.toNats) | reject "a symmetry is two permutations"
    (Search.Symmetry.of M measure (images squares kinds)).elim
      (reject "a symmetry does not keep the rows and the measure") pure

/-- A row on the variables of the model. -/
def asThreshold (M : Model) (row : Row) : Option Threshold :=
  let t : Threshold := ⟨row.terms, row.least.toNat⟩
  if t.toRow = row ∧ ∀ l ∈ t.literals, l.var < M.variables then some t else none

/-- The model's rows, unfolded, and those that the ending derives and lists. -/
def rows (M : Model) (wf : M.WellFormed) (files : Files) (spec : Json) :
    Read { rows // Equivalent M rows } := do
  let refuse : Judge M.variables M.SatisfiedBy :=
    fun _ => reject "a search or a sweep cannot follow a symmetry, a solution or a cut"
  let state ← (State.start M wf fun _ => id).replay refuse (← files.steps spec)
  let listed ← (spec.getD "rows" (.list [])).toList readVariable
  ensure (listed.all (· < state.rows.size)) "a listed row has not been derived"
  let derived := (listed.filterMap (state.rows[·]?)).filterMap (asThreshold M)
  return ⟨unfolded M ++ derived, fun a gates connections => by
    rw [List.forall_mem_append, unfolded_iff gates]
    refine and_iff_left_of_imp fun hold t mem => ?_
    obtain ⟨row, cited, plain⟩ := List.mem_filterMap.1 mem
    obtain ⟨_, -, found⟩ := List.mem_filterMap.1 cited
    obtain ⟨⟨same, below⟩, ⟨⟩⟩ := Option.ite_none_right_eq_some.1 plain
    obtain ⟨b, extension⟩ := state.sound a ⟨gates, hold, connections⟩
    have ⟨agree, rows, _⟩ := extension b fun _ _ => rfl
    refine (Threshold.holds_congr below agree).1 (Threshold.toRow_holds.1 ?_)
    rw [same]
    exact rows row (Array.mem_of_getElem? found)⟩

end Boardproof.Ending
