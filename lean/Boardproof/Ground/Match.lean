import Boardproof.Ground.Networks
import Boardproof.Ground.Variables
import Boardproof.Proof.Connections
/-! Finding formulas among the gates of a model. -/
namespace Boardproof

structure Matcher where
  problem : Problem
  model : Model
  /-- A guess at each gate's place. -/
  table : Std.HashMap Threshold Nat

namespace Matcher
variable (m : Matcher)

abbrev gate? (t : Threshold) : Option Literal := m.model.gate? m.table t

mutual
def literal? : Formula → Option Literal
  | .piece q => if m.problem.Has q then some ⟨m.problem.variableOf q, true⟩ else none
  | .not inner => (literal? inner).map (·.negate)
  | .any options => (literals? options).bind fun found => m.gate? (.tidy ⟨ones found, 1⟩)
  | .threshold least weights counted =>
    (literals? counted).bind fun found => m.gate? (.sorted ⟨weights.zip found, least⟩)

def literals? : List Formula → Option (List Literal)
  | [] => some []
  | f :: rest => (literal? f).bind fun l => (literals? rest).map (l :: ·)
end

def terms? (sum : Formula.Sum) : Option Terms :=
  (m.literals? (sum.map (·.2))).map (sum.map (·.1)).zip

/-- A row that asks for nothing needs no gates. -/
def row? : Formula → Option Threshold
  | .threshold 0 _ _ => some ⟨[], 0⟩
  | .threshold least weights counted =>
    (m.literals? counted).map fun found => .sorted ⟨weights.zip found, least⟩
  | _ => none

def rows? (formulas : List Formula) : Option (List Threshold) :=
  let found := formulas.map m.row?
  if found.all (·.isSome) then some ((found.filterMap id).filter (·.least ≠ 0)) else none

def link? (nodes : List Node) : Node × Node × List Formula → Option Link
  | (v, w, clear) => (m.literals? clear).map fun found =>
    let (i, j) := (nodes.idxOf v, nodes.idxOf w)
    Connection.Link.sorted ⟨min i j, max i j, found⟩

/-- As in the kernel, a link is listed once, and only between two nodes. -/
def connection? (n : Network) : Option Connection :=
  let links := n.links.map (m.link? n.nodes)
  if n.nodes.Nodup ∧ links.all (·.isSome) then
    let distinct := (Std.HashSet.ofList (links.filterMap id)).toList
    (m.literals? (n.nodes.map n.present)).map fun nodes =>
      ⟨nodes.toArray, distinct.filter (·.other < n.nodes.length)⟩
  else none

/-- The gates have their values, and the placement variables are as in `X`. -/
structure Encodes (a : Assignment) (X : Placement) : Prop where
  gates : m.model.GatesHold a
  pieces : ∀ q, m.problem.Has q → a (m.problem.variableOf q) = X q

variable {m} {a : Assignment} {X : Placement}

theorem encodes (gates : m.model.GatesHold a) : m.Encodes a (m.problem.placementOf a) :=
  ⟨gates, fun q has => by simp [Problem.placementOf, has]⟩

private theorem threshold_holds {least : Nat} {weights : List Nat} {ls : List Literal}
    {fs : List Formula} (same : ls.map (·.value a) = fs.map (·.eval X)) :
    Threshold.Holds ⟨weights.zip ls, least⟩ a ↔ (Formula.threshold least weights fs).eval X := by
  simp [Formula.eval, ← same, Threshold.Holds, weigh, List.zip, List.zipWith_map_right]

mutual
theorem literal?_value (e : m.Encodes a X) {f : Formula} {l : Literal} (h : m.literal? f = some l) :
    l.value a = f.eval X := by
  match f with
  | .piece q =>
    obtain ⟨has, ⟨⟩⟩ := Option.ite_none_right_eq_some.1 (literal?.eq_1 .. ▸ h)
    simp [Literal.value, e.pieces q has]
  | .not inner =>
    obtain ⟨_, found, rfl⟩ := Option.map_eq_some_iff.1 (literal?.eq_2 .. ▸ h)
    rw [Literal.value_negate, Formula.eval_not, literal?_value e found]
  | .any options =>
    obtain ⟨_, found, gate⟩ := Option.bind_eq_some_iff.1 (literal?.eq_3 .. ▸ h)
    rw [Bool.eq_iff_iff, Model.gate?_value e.gates gate, Threshold.tidy_holds, Formula.eval,
      ← literals?_values e found]
    simp [Threshold.Holds]
  | .threshold least weights counted =>
    obtain ⟨_, found, gate⟩ := Option.bind_eq_some_iff.1 (literal?.eq_4 .. ▸ h)
    rw [Bool.eq_iff_iff, Model.gate?_value e.gates gate, Threshold.sorted_holds,
      threshold_holds (literals?_values e found)]

theorem literals?_values (e : m.Encodes a X) {fs : List Formula} {ls : List Literal}
    (h : m.literals? fs = some ls) :
    ls.map (·.value a) = fs.map (·.eval X) := by
  match fs with
  | [] => cases h; rfl
  | f :: rest =>
    obtain ⟨l, first, h⟩ := Option.bind_eq_some_iff.1 (literals?.eq_2 .. ▸ h)
    obtain ⟨_, others, rfl⟩ := Option.map_eq_some_iff.1 h
    rw [List.map_cons, List.map_cons, literal?_value e first, literals?_values e others]
end

theorem terms?_value (gates : m.model.GatesHold a) {sum : Formula.Sum} {terms : Terms}
    (h : m.terms? sum = some terms) : weigh a terms = sum.value (m.problem.placementOf a) := by
  obtain ⟨_, found, rfl⟩ := Option.map_eq_some_iff.1 h
  have same (n : Nat) := threshold_holds (least := n) (weights := sum.map (·.1))
    (literals?_values (encodes gates) found)
  simp only [← Formula.Sum.atLeast.eq_1, Formula.Sum.eval_atLeast, decide_eq_true_eq] at same
  exact Nat.le_antisymm ((same _).1 (Nat.le_refl _)) ((same _).2 (Nat.le_refl _))

theorem row?_holds (gates : m.model.GatesHold a) {f : Formula} {t : Threshold} (h : m.row? f =
    some t) :
    t.Holds a ↔ f.eval (m.problem.placementOf a) := by
  unfold row? at h
  split at h
  · cases h; simp [Threshold.Holds, Formula.eval]
  · obtain ⟨_, found, rfl⟩ := Option.map_eq_some_iff.1 h
    rw [Threshold.sorted_holds, threshold_holds (literals?_values (encodes gates) found)]
  · contradiction

theorem rows?_hold (gates : m.model.GatesHold a) {fs : List Formula} {ts : List Threshold}
    (h : m.rows? fs = some ts) :
    (∀ t ∈ ts, t.Holds a) ↔ fs.all (·.eval (m.problem.placementOf a)) := by
  obtain ⟨found, ⟨⟩⟩ := Option.ite_none_right_eq_some.1 h
  simp only [List.all_eq_true, List.forall_mem_map, Option.isSome_iff_exists] at found
  simp only [List.all_eq_true, List.mem_filter, List.filterMap_map, List.mem_filterMap]
  refine ⟨fun all f mem => ?_, fun all t ⟨⟨f, mem, row⟩, _⟩ => (row?_holds gates row).2 (all f mem)⟩
  obtain ⟨t, row⟩ := found f mem
  refine (row?_holds gates row).1 ?_
  by_cases zero : t.least = 0
  · simp [Threshold.Holds, zero]
  · exact all t ⟨⟨f, mem, row⟩, by simpa⟩

theorem link?_value (e : m.Encodes a X) {nodes : List Node} {v w : Node} {clear : List Formula}
    {link : Link} (h : m.link? nodes (v, w, clear) = some link) :
    link.one = min (nodes.idxOf v) (nodes.idxOf w) ∧
      link.other = max (nodes.idxOf v) (nodes.idxOf w) ∧
      link.literals.all (·.value a) = clear.all (·.eval X) := by
  obtain ⟨_, found, rfl⟩ := Option.map_eq_some_iff.1 h
  refine ⟨rfl, rfl, (List.mergeSort_perm ..).all_eq.trans ?_⟩
  simpa only [List.all_map, Function.id_comp] using congrArg (·.all id) (literals?_values e found)

theorem connection?_holds (e : m.Encodes a X) {n : Network} {c : Connection}
    (h : m.connection? n = some c) : c.Holds a ↔ n.Holds X := by
  obtain ⟨⟨distinct, matched⟩, h⟩ := Option.ite_none_right_eq_some.1 h
  obtain ⟨literals, found, built⟩ := Option.map_eq_some_iff.1 h
  simp only [List.all_eq_true, List.forall_mem_map, Option.isSome_iff_exists] at matched
  have links {link} : link ∈ c.links ↔
      (∃ stated ∈ n.links, m.link? n.nodes stated = some link) ∧ link.other < n.nodes.length := by
    simp [← built, -Prod.exists]
  have present {i} : c.Present a i ↔
      ∃ v, (v ∈ n.nodes ∧ (n.present v).eval X) ∧ n.nodes.idxOf v = i := by
    have same := congrArg (·[i]?.any id) (literals?_values e found)
    simp only [List.getElem?_map, Option.any_map, id] at same
    simp only [← built, Connection.Present, List.getElem?_toArray, same, Option.any_eq_true]
    refine exists_congr fun v =>
      ⟨fun ⟨place, there⟩ => ?_, fun ⟨⟨mem, there⟩, place⟩ => ⟨?_, there⟩⟩
    · obtain ⟨lt, rfl⟩ := List.getElem?_eq_some_iff.1 place
      exact ⟨⟨List.getElem_mem _, there⟩, distinct.idxOf_getElem i lt⟩
    · simp [← place, List.idxOf_lt_length_of_mem mem]
  have back {v} (mem : v ∈ n.nodes) : n.nodes[n.nodes.idxOf v]? = some v := by
    simp [List.idxOf_lt_length_of_mem mem]
  have only {v} (there : c.Present a (n.nodes.idxOf v)) : v ∈ n.nodes ∧ (n.present v).eval X := by
    obtain ⟨w, hw, same⟩ := present.1 there
    have mem := List.idxOf_lt_length_iff.1 (same ▸ List.idxOf_lt_length_of_mem hw.1)
    exact Option.some.inj ((back hw.1).symm.trans (same ▸ back mem)) ▸ hw
  refine ⟨fun holds side kept v w hv hw => ?_, fun holds side kept i j hi hj => ?_⟩
  · have := holds (n.nodes[·]?.any side) ?_ _ _ (present.2 ⟨v, hv, rfl⟩) (present.2 ⟨w, hw, rfl⟩)
    · simpa only [back hv.1, back hw.1, Option.any_some] using this
    rintro _ _ one other ⟨link, mem, rfl, rfl, clear⟩
    obtain ⟨⟨⟨x, y, fs⟩, stated, found⟩, -⟩ := links.1 mem
    have ⟨low, high, same⟩ := link?_value e found
    have ends : link.one = n.nodes.idxOf x ∧ link.other = n.nodes.idxOf y ∨
        link.one = n.nodes.idxOf y ∧ link.other = n.nodes.idxOf x := by omega
    obtain ⟨low, high⟩ | ⟨low, high⟩ := ends <;> rw [low] at one <;> rw [high] at other <;>
      simp only [low, high, back (only one).1, back (only other).1, Option.any_some]
    · exact kept x y (only one) (only other) ⟨fs, stated, same ▸ clear⟩
    · exact (kept x y (only other) (only one) ⟨fs, stated, same ▸ clear⟩).symm
  · obtain ⟨⟨v, hv, rfl⟩, w, hw, rfl⟩ := And.intro (present.1 hi) (present.1 hj)
    refine holds (side <| n.nodes.idxOf ·) (fun x y hx hy ⟨fs, stated, clear⟩ => ?_) v w hv hw
    obtain ⟨link, found⟩ := matched _ stated
    have ⟨low, high, same⟩ := link?_value e found
    have := List.idxOf_lt_length_of_mem hx.1
    have := List.idxOf_lt_length_of_mem hy.1
    have mem := links.2 ⟨⟨_, stated, found⟩, by omega⟩
    have ⟨px, py⟩ := And.intro (present.2 ⟨x, hx, rfl⟩) (present.2 ⟨y, hy, rfl⟩)
    by_cases ordered : n.nodes.idxOf x ≤ n.nodes.idxOf y
    · exact kept _ _ px py ⟨link, mem, by omega, by omega, same ▸ clear⟩
    · exact (kept _ _ py px ⟨link, mem, by omega, by omega, same ▸ clear⟩).symm

def numbering (m : Matcher) (wf : m.model.WellFormed)
    (placements : m.model.placements = m.problem.variableCount) : Numbering where
  literal := m.literal?
  faithful X := by
    obtain ⟨a, agree, gates⟩ := wf.exists_gates (m.problem.assignmentOf X)
    refine ⟨a, fun _ _ => literal?_value ⟨gates, fun q has => ?_⟩⟩
    rw [agree _ (placements ▸ Problem.variableOf_lt has), Problem.assignmentOf_variableOf has]

end Matcher
end Boardproof
