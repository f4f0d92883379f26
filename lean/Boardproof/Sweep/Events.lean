import Boardproof.Endings.Unfolding
import Boardproof.Proof.Connections
import Boardproof.Sweep.Clusters
/-!
# A connection as events

An *event* makes some nodes present and joins them, if its literals are true. A sweep takes each
event as soon as those are decided. So that it need not wait for a node's own gate, a link leaves
out the literal of a node that its other literals imply.
-/

namespace Boardproof.Sweep

open Ending

structure Event where
  literals : List Literal
  nodes : List Nat

def Event.happens (e : Event) (a : Assignment) : Bool := e.literals.all (·.value a)

/-- The blocks of the events that happen. -/
def happened (events : List Event) (a : Assignment) : Blocks :=
  (events.filter (·.happens a)).map (·.nodes)

variable {M : Model} {rows : List Threshold} {a : Assignment} {c : Connection}

/-- Literals of which one is true just when the node is present. For a node that always is, a row
may say that one of its links is open. -/
def holders (M : Model) (rows : List Threshold) (c : Connection) (i : Nat) : List Literal :=
  c.nodes[i]?.elim [] fun node =>
    if allOf M node ≠ [] then anyOf M node else
    let own := (c.links.filter fun link => link.one = i ∨ link.other = i).flatMap (·.literals)
    (rows.find? fun row => 0 < row.least && own.all fun l => row.terms.any (·.2 == l)).elim [node]
      (weighty ·.terms)

theorem holders_iff (gates : M.GatesHold a) (hold : ∀ row ∈ rows, row.Holds a) {i : Nat} :
    (∃ l ∈ holders M rows c i, l.value a) ↔ c.Present a i := by
  unfold holders Connection.Present
  cases c.nodes[i]? with
  | none => simp
  | some node =>
    simp only [Option.elim_some, Option.any_some]
    split
    · exact anyOf_iff gates
    rename_i always
    have there : node.value a := (allOf_iff gates).1 (by simp [Decidable.not_not.1 always])
    cases found : rows.find? _ with
    | none => simp
    | some row =>
      have passes := List.find?_some found
      have positive := of_decide_eq_true (Bool.and_eq_true_iff.1 passes).1
      exact iff_of_true
        (any_weighty.2 (Nat.le_trans positive (hold row (List.mem_of_find?_eq_some found)))) there

/-- The literals, with the node's own unless they imply it. -/
def withNode (c : Connection) (holders : Nat → List Literal) (i : Nat) (ls : List Literal) :
    List Literal :=
  if ls.any (· ∈ holders i) then ls else c.nodes[i]! :: ls

def eventsOf (c : Connection) (holders : Nat → List Literal) : List Event :=
  let links : List Event :=
    (c.links.filter fun link => link.one < c.nodes.size ∧ link.other < c.nodes.size).map
    fun link => ⟨withNode c holders link.other (withNode c holders link.one link.literals),
      [link.one, link.other]⟩
  let covered := Std.HashSet.ofList (links.flatMap fun e => e.nodes.map (·, e.literals))
  links ++ (List.range c.nodes.size).flatMap fun i =>
    ((holders i).filter fun l => !covered.contains (i, [l])).map (⟨[·], [i]⟩)

theorem oneCluster_eventsOf {holders : Nat → List Literal}
    (held : ∀ i, (∃ l ∈ holders i, l.value a) ↔ c.Present a i) :
    OneCluster (happened (eventsOf c holders) a) ↔ c.Holds a := by
  have added {i ls} (lt : i < c.nodes.size) :
      (withNode c holders i ls).all (·.value a) ↔ c.Present a i ∧ ls.all (·.value a) := by
    unfold withNode
    split
    next implied =>
      obtain ⟨l, mem, holder⟩ := List.any_eq_true.1 implied
      exact iff_and_self.2 fun all =>
        (held i).1 ⟨l, of_decide_eq_true holder, List.all_eq_true.1 all l mem⟩
    next => simp [Connection.Present, lt]
  have blocks (b) (h : b ∈ happened (eventsOf c holders) a) : (∃ i, b = [i] ∧ c.Present a i) ∨
      ∃ i j, b = [i, j] ∧ c.Present a i ∧ c.Present a j ∧ c.Joins a i j := by
    obtain ⟨e, listed, rfl⟩ := List.mem_map.1 h
    obtain ⟨mem, happens⟩ := List.mem_filter.1 listed
    obtain mem | mem := List.mem_append.1 mem
    · obtain ⟨link, inside, rfl⟩ := List.mem_map.1 mem
      have ⟨one, other⟩ := of_decide_eq_true (List.mem_filter.1 inside).2
      rw [Event.happens, added other, added one] at happens
      exact .inr ⟨_, _, rfl, happens.2.1, happens.1, link, (List.mem_filter.1 inside).1, rfl, rfl,
        happens.2.2⟩
    · obtain ⟨i, -, mapped⟩ := List.mem_flatMap.1 mem
      obtain ⟨l, holder, rfl⟩ := List.mem_map.1 mapped
      exact .inl ⟨i, rfl, (held i).1 ⟨l, (List.mem_filter.1 holder).1, by
        simpa [Event.happens] using happens⟩⟩
  have joins (i j) (one : c.Present a i) (other : c.Present a j) (h : c.Joins a i j) :
      [i, j] ∈ happened (eventsOf c holders) a := by
    obtain ⟨link, mem, rfl, rfl, all⟩ := h
    exact List.mem_map.2 ⟨_, List.mem_filter.2 ⟨List.mem_append_left _ (List.mem_map_of_mem
      (List.mem_filter.2 ⟨mem, decide_eq_true ⟨one.lt, other.lt⟩⟩)),
      (added other.lt).2 ⟨other, (added one.lt).2 ⟨one, all⟩⟩⟩, rfl⟩
  have present (i) (h : c.Present a i) : i ∈ (happened (eventsOf c holders) a).flatten := by
    obtain ⟨l, holder, value⟩ := (held i).2 h
    suffices ∃ e ∈ eventsOf c holders, i ∈ e.nodes ∧ e.literals = [l] from this.elim fun e h =>
      List.mem_flatten.2 ⟨_, List.mem_map_of_mem
        (List.mem_filter.2 ⟨h.1, by simp [Event.happens, h.2.2, value]⟩), h.2.1⟩
    unfold eventsOf
    extract_lets links covered
    by_cases known : covered.contains (i, [l])
    · obtain ⟨e, mem, found⟩ : ∃ e ∈ links, i ∈ e.nodes ∧ e.literals = [l] := by
        simpa only [covered, Std.HashSet.contains_ofList, List.contains_iff_mem, List.mem_flatMap,
          List.mem_map, Prod.mk.injEq, exists_eq_right_right, ← and_assoc, exists_and_right,
            exists_eq_right] using known
      exact ⟨e, List.mem_append_left _ mem, found⟩
    · exact ⟨⟨[l], [i]⟩, List.mem_append_right _ (List.mem_flatMap.2 ⟨i, List.mem_range.2 h.lt,
        List.mem_map_of_mem (List.mem_filter.2 ⟨holder, by simp [known]⟩)⟩), .head _, rfl⟩
  generalize happened _ a = all at *
  refine forall_congr' fun side => imp_congr ⟨fun kept i j one other h => ?_, fun kept b h => ?_⟩
    ⟨fun ⟨_, same⟩ i j one other => (same i (present i one)).trans (same j (present j other)).symm,
      fun same => ?_⟩
  · obtain ⟨_, same⟩ := kept _ (joins i j one other h)
    rw [same i (by simp), same j (by simp)]
  · obtain ⟨i, rfl, -⟩ | ⟨i, j, rfl, one, other, h⟩ := blocks b h
    · exact ⟨side i, by simp⟩
    · exact ⟨side j, by simp [kept i j one other h]⟩
  have there (n) (h : n ∈ all.flatten) : c.Present a n := by
    obtain ⟨b, listed, mem⟩ := List.mem_flatten.1 h
    obtain ⟨i, rfl, _⟩ | ⟨i, j, rfl, _, _, _⟩ := blocks b listed <;> simp at mem <;> grind only
  by_cases some : ∃ i, c.Present a i
  · exact some.elim fun i h => ⟨side i, fun n mem => same n i (there n mem) h⟩
  · exact ⟨true, fun n mem => absurd ⟨n, there n mem⟩ some⟩

/-! ## Nodes with at most two links -/

def touches (n : Nat) (blocks : Blocks) : Nat := blocks.countP (n ∈ ·)

/-- Whether some row lets no more than two of the node's events happen. -/
def isCapped (rows : List Threshold) (events : List Event) (n : Nat) : Bool :=
  let own := events.filter (n ∈ ·.nodes)
  let negated : Terms := (own.map fun e => (1, (e.literals.headD default).negate))
  own.all (·.literals ≠ []) && (own.length ≤ 2 ||
    rows.any fun row => totalWeight row.terms ≤ row.least + 2 && negated.all (· ∈ row.terms) &&
      (negated.mergeSort (row.terms.idxOf · ≤ row.terms.idxOf ·)).isSublist row.terms)

theorem touches_le {events : List Event} {n : Nat} (capped : isCapped rows events n)
    (hold : ∀ row ∈ rows, row.Holds a) : touches n (happened events a) ≤ 2 := by
  have count : touches n (happened events a) =
      (events.filter (n ∈ ·.nodes)).countP (·.happens a) := by
    simp [touches, happened, List.countP_filter, Function.comp_def, Bool.and_comm]
  simp only [isCapped, Bool.and_eq_true, Bool.or_eq_true, List.any_eq_true, List.all_eq_true,
    decide_eq_true_eq, List.isSublist_iff_sublist] at capped
  rw [count]
  generalize events.filter _ = own at capped
  obtain ⟨some, few | ⟨row, mem, ⟨slack, -⟩, among⟩⟩ := capped
  · exact Nat.le_trans List.countP_le_length few
  have fewer {s t : Terms} (h : s.Sublist t) : weigh a s.negate ≤ weigh a t.negate := by
    induction h <;> simp only [Terms.negate, List.map, weigh_cons] at * <;> omega
  have lost := fewer among
  have := weigh_negate a row.terms
  have : row.least ≤ _ := hold row mem
  suffices own.countP (·.happens a) ≤ weigh a (Terms.negate (List.mergeSort _ _)) from
    Nat.le_trans this (Nat.le_trans lost (by omega))
  rw [Terms.negate, weigh, (((List.mergeSort_perm ..).map _).map _).sum_nat, ← weigh]
  clear lost among count
  induction own with
  | nil => exact Nat.le_refl _
  | cons e own ih =>
    have := ih fun e h => some e (.tail _ h)
    obtain ⟨l, ls, same⟩ := List.exists_cons_of_ne_nil (some e (.head _))
    simp only [List.countP_cons, List.map_cons, weigh_cons, Event.happens, same, List.headD_cons,
      Literal.value_negate, List.all_cons] at this ⊢
    cases l.value a <;> simp only [Bool.not_not] <;> grind only

end Boardproof.Sweep
