import Boardproof.Ground.Networks
/-! A route as formulas: "Tiles and routes" in `docs/specification/grounding.md`. -/
namespace Boardproof
open Formula

/-- If one of these pieces is there, then so is another. -/
def noneAlone (moves : List Piece) : List Formula :=
  moves.map fun move => clause (.not (piece move) :: (moves.erase move).map piece)

theorem all_noneAlone {X : Placement} {moves : List Piece} :
    (noneAlone moves).all (eval X) ↔ moves.countP X ≠ 1 := by
  have row (move) (mem : move ∈ moves) :
      (clause (.not (piece move) :: (moves.erase move).map piece)).eval X ↔
        (X move → moves.countP X ≠ 1) := by
    rw [(List.perm_cons_erase mem).countP_eq, List.countP_cons]
    cases h : X move <;> simp [h]
  rw [noneAlone, List.all_eq_true, List.forall_mem_map]
  refine ⟨fun all one => ?_, fun h move mem => (row move mem).2 fun _ => h⟩
  obtain ⟨move, mem, there⟩ := List.countP_pos_iff.1 (one ▸ Nat.one_pos)
  exact (row move mem).1 (all move mem) there one

/-- Some of the route's ends are not given. -/
def Route.hasFreeEnds (route : Route) : Bool := !route.closed && route.ends.length < 2

namespace Problem
variable (p : Problem) (route : Route)

def degreeRows (s : Square) : List Formula :=
  let moves := p.lyingIn [route.kind] [s]
  if s ∈ route.ends then [atMost 1 moves, atLeast 1 moves]
  else atMost 2 moves :: match route.hasFreeEnds, route.tour with
    | true, true => [atLeast 1 moves]
    | true, false => []
    | false, true => [atLeast 2 moves]
    | false, false => noneAlone (p.inArea [route.kind] [s])

def isEnd (s : Square) : Formula :=
  let moves := p.lyingIn [route.kind] [s]
  if route.tour then .not (atLeast 2 moves) else all [any moves, .not (atLeast 2 moves)]

def wholeRows : List Formula :=
  if route.hasFreeEnds then
    let ends := (p.unbarred.filter (· ∉ route.ends)).map (p.isEnd route)
    [atLeast (2 - route.ends.length) ends, atMost (2 - route.ends.length) ends]
  else if route.closed && (!route.tour || p.unbarred.isEmpty) then [clause (p.army route.kind)]
  else []

def routeRows : List Formula := p.unbarred.flatMap (p.degreeRows route) ++ p.wholeRows route

def routeNetwork : Network where
  nodes := p.unbarred.map .square
  present
    | .square s => if route.tour then all [] else any (p.lyingIn [route.kind] [s])
    | _ => any []
  links := (p.everywhere [route.kind]).filterMap fun move =>
    if let [s, t] := p.under move then some (.square s, .square t, [piece move]) else none

/-- The given ends are different squares that are not barred, and there are not too many. -/
def CanDraw : Prop :=
  p.isPiece route.kind = false ∧ route.ends.length ≤ (if route.closed then 0 else 2) ∧
    (∀ s ∈ route.ends, s ∈ p.unbarred) ∧ p.unbarred.countP (· ∈ route.ends) = route.ends.length

instance : Decidable (p.CanDraw route) := by unfold CanDraw; infer_instance

variable {p route} {X : Placement}

/-- What `degreeRows` say of one square. -/
def Suits (route : Route) (s : Square) (degree : Nat) : Prop :=
  degree ≤ 2 ∧ (route.tour → 0 < degree) ∧
    if s ∈ route.ends then degree = 1 else (degree = 1 → route.hasFreeEnds)

theorem all_degreeRows {s : Square} :
    (p.degreeRows route s).all (eval X) ↔ Suits route s (p.degree X route s) := by
  have alone := all_noneAlone (X := X) (moves := p.inArea [route.kind] [s])
  rw [← Stock.count] at alone
  unfold degreeRows Suits degree
  cases route.hasFreeEnds <;> cases route.tour <;> by_cases given : s ∈ route.ends <;>
    simp only [given, if_true, if_false, List.all_cons, List.all_nil, Bool.and_eq_true, alone,
      eval_atMost, eval_atLeast, Stock.count_lyingIn, decide_eq_true_eq] <;> grind

theorem eval_isEnd {s : Square} (suits : Suits route s (p.degree X route s)) :
    (p.isEnd route s).eval X = (p.degree X route s == 1) := by
  have := suits.2.1
  unfold isEnd degree at *
  split <;> simp only [eval_all, List.all_cons, List.all_nil, eval_not, eval_any, eval_atLeast,
    Stock.any_lyingIn, Stock.count_lyingIn] <;> grind

theorem size_pos {s : Square} (can : p.CanDraw route) (h : 0 < p.degree X route s) :
    0 < p.size X route.kind := by
  obtain ⟨move, mem, there⟩ := List.countP_pos_iff.1 h
  simp [Stock.inArea, can.1] at mem
  exact List.countP_pos_iff.2 ⟨move, by simpa using mem.1, there⟩

theorem all_wholeRows (can : p.CanDraw route)
    (suits : ∀ s ∈ p.unbarred, Suits route s (p.degree X route s)) :
    (p.wholeRows route).all (eval X) ↔ 0 < p.size X route.kind ∧
      p.unbarred.countP (p.degree X route · == 1) = if route.closed then 0 else 2 := by
  let others := p.unbarred.filter (· ∉ route.ends)
  have split : p.unbarred.countP (p.degree X route · == 1) =
      route.ends.length + others.countP (p.degree X route · == 1) := by
    rw [List.countP_eq_countP_filter_add _ _ (· ∈ route.ends), ← can.2.2.2, List.countP_filter]
    congr 1
    · exact List.countP_congr fun s mem => by have := (suits s mem).2.2; grind
    · simp [others]
  have ends : (others.map (p.isEnd route)).countP (eval X) =
      others.countP (p.degree X route · == 1) :=
    List.countP_map.trans <| List.countP_congr fun s mem => by
      rw [Function.comp, eval_isEnd (suits s (List.mem_filter.1 mem).1)]
  have none (fixed : route.hasFreeEnds = false) : others.countP (p.degree X route · == 1) = 0 :=
    List.countP_eq_zero.2 fun s mem => by
      have := (suits s (List.mem_filter.1 mem).1).2.2
      have := (List.mem_filter.1 mem).2
      grind
  have moves (h : 0 < p.unbarred.countP (p.degree X route · == 1)) : 0 < p.size X route.kind :=
    (List.countP_pos_iff.1 h).elim fun s h => size_pos (s := s) can (by grind)
  have toured (tour : route.tour) (h : p.unbarred ≠ []) : 0 < p.size X route.kind :=
    (List.exists_mem_of_ne_nil _ h).elim fun s mem => size_pos can ((suits s mem).2.1 tour)
  have few := can.2.1
  have free : route.hasFreeEnds = (!route.closed && route.ends.length < 2) := rfl
  simp only [others] at *
  unfold wholeRows
  split
  · simp only [List.all_cons, List.all_nil, eval_atLeast, eval_atMost, ends]
    clear ends suits; grind
  · clear ends suits
    split <;> simp only [List.all_cons, List.all_nil, eval_clause, any_army] <;> grind

theorem routeNetwork_holds (toured : route.tour → ∀ s ∈ p.unbarred, 0 < p.degree X route s) :
    (p.routeNetwork route).Holds X ↔ Connected (· ∈ p.unbarred.filter (0 < p.degree X route ·))
      fun s t => [s, t] ∈ ((p.everywhere [route.kind]).filter X).map p.under := by
  have present (v : Node) :
      v ∈ (p.routeNetwork route).nodes ∧ ((p.routeNetwork route).present v).eval X ↔
        ∃ s ∈ p.unbarred.filter (0 < p.degree X route ·), v = .square s := by
    cases v <;> simp only [routeNetwork, List.mem_map, List.mem_filter, degree] at *
    · split <;> simp only [eval_all, eval_any, Stock.any_lyingIn, List.all_nil] <;> grind
    all_goals simp
  have links (s t : Square) :
      (∃ clear, (.square s, .square t, clear) ∈ (p.routeNetwork route).links ∧ clear.all (eval X)) ↔
        [s, t] ∈ ((p.everywhere [route.kind]).filter X).map p.under := by
    simp only [routeNetwork, List.mem_filterMap, List.mem_map, List.mem_filter]
    refine ⟨fun ⟨_, ⟨move, mem, found⟩, there⟩ => ?_, fun ⟨move, ⟨mem, there⟩, under⟩ => ?_⟩
    · split at found <;> cases found
      next under => exact ⟨move, ⟨mem, by simpa using there⟩, under⟩
    · exact ⟨[piece move], ⟨move, mem, by rw [under]⟩, by simpa⟩
  simp only [Network.Holds, present]
  refine ⟨fun h side kept s t hs ht => ?_, fun h side kept => ?_⟩
  · refine h (fun | .square s => side s | _ => false) ?_ _ _ ⟨s, hs, rfl⟩ ⟨t, ht, rfl⟩
    rintro _ _ ⟨s, hs, rfl⟩ ⟨t, ht, rfl⟩ link
    exact kept s t hs ht ((links s t).1 link)
  · rintro _ _ ⟨s, hs, rfl⟩ ⟨t, ht, rfl⟩
    exact h (side <| .square ·)
      (fun s t hs ht link => kept _ _ ⟨s, hs, rfl⟩ ⟨t, ht, rfl⟩ ((links s t).2 link)) s t hs ht

/-- The rows and the connection hold just when the moves make the route. -/
theorem draws_iff (can : p.CanDraw route) :
    (p.routeRows route).all (eval X) ∧ (p.routeNetwork route).Holds X ↔ p.Draws X route := by
  simp only [routeRows, List.all_append, List.all_flatMap, Bool.and_eq_true,
    List.all_eq_true (l := p.unbarred), all_degreeRows]
  constructor
  · rintro ⟨⟨suits, whole⟩, network⟩
    have ⟨moves, ends⟩ := (all_wholeRows can suits).1 whole
    have tour (tour) (s) (mem) := (suits s mem).2.1 tour
    exact ⟨moves, fun s mem => (suits s mem).1, ends,
      fun s given => by simpa [given] using (suits s (can.2.2.1 s given)).2.2,
      tour, (routeNetwork_holds tour).1 network⟩
  intro h
  suffices suits : ∀ s ∈ p.unbarred, Suits route s (p.degree X route s) from
    ⟨⟨suits, (all_wholeRows can suits).2 ⟨h.moves, h.ends⟩⟩,
      (routeNetwork_holds h.tour).2 h.connected⟩
  refine fun s mem => ⟨h.unbranched s mem, (h.tour · s mem), ?_⟩
  split
  next given => exact h.givenEnds s given
  next other =>
    intro one
    -- With this square there are more ends than were given.
    have split :=
      List.countP_eq_countP_filter_add p.unbarred (p.degree X route · == 1) (· ∈ route.ends)
    have given : (p.unbarred.filter (· ∈ route.ends)).countP (p.degree X route · == 1) =
        route.ends.length := by
      rw [← can.2.2.2, List.countP_filter]
      exact List.countP_congr fun t _ => by simpa using h.givenEnds t
    have more : 0 < (p.unbarred.filter fun t => !decide (t ∈ route.ends)).countP
        (p.degree X route · == 1) := List.countP_pos_iff.2 ⟨s, by simp [mem, other, one]⟩
    rw [h.ends, given] at split
    unfold Route.hasFreeEnds
    grind

end Problem
end Boardproof
