import Boardproof.Ground.Ranges
/-! Who attacks whom, as formulas: "Attacks" in `docs/specification/grounding.md`. -/
namespace Boardproof.Problem
open Formula

variable (p : Problem)

/-- For each way from the piece to the square, the pieces that would block it. -/
def obstacles (piece : Piece) (square : Square) : List (List Piece) :=
  ((p.ways piece).filter (·.target == square)).map (pieces p.blockers ·.passed)

/-- Formulas that are all true just when some way is free. -/
def clear (piece : Piece) (square : Square) : List Formula :=
  let ways := (p.obstacles piece square).map (·.map fun q => not (.piece q))
  if ways.any (·.isEmpty) then [] else if let [way] := ways then way else [any (ways.map all)]

/-- For each piece that could attack the square: it is there, and does. -/
def attacking (kinds : List Kind) (square : Square) : List Formula :=
  ((pieces kinds p.squares).filter fun q => (p.ways q).any (·.target == square)).map fun q =>
    all (piece q :: p.clear q square)

/-- For each test of each square that the piece could attack: it holds, and the piece does. -/
def reached (piece : Piece) (tests : Square → List Formula) : List Formula :=
  (p.reach piece).flatMap fun t => (tests t).map fun test => all (test :: p.clear piece t)

def victims (piece : Piece) (kinds : List Kind) : List Formula := p.reached piece (on kinds [·])

variable {p} {X : Placement} {q : Piece} {s t : Square} {kinds : List Kind}

@[simp] theorem all_clear : (p.clear q t).all (eval X) = p.attacks X q t := by
  have general (ways : List (List Formula)) :
      (if ways.any (·.isEmpty) then [] else if let [way] := ways then way
        else [any (ways.map all)]).all (eval X) = ways.any (·.all (eval X)) := by
    split
    next empty => exact (List.any_eq_true.2 ⟨[], by simpa using empty, rfl⟩).symm
    next => split <;> simp [Function.comp_def]
  refine (general _).trans ?_
  simp [obstacles, attacks, Function.comp_def, List.not_any_eq_all_not]

theorem mem_reach (h : p.attacks X q t) : t ∈ p.reach q := by
  simp only [attacks, List.any_eq_true, Bool.and_eq_true, beq_iff_eq] at h
  obtain ⟨way, mem, target, -⟩ := h
  exact List.mem_eraseDups.2 (List.mem_map.2 ⟨way, mem, target⟩)

@[simp] theorem mem_attacked : t ∈ p.attacked X q ↔ p.attacks X q t := by
  simpa [attacked] using mem_reach

@[simp] theorem mem_present :
    q ∈ p.present X kinds ↔ q.kind ∈ kinds ∧ q.square ∈ p.squares ∧ X q := by
  simp [present, and_assoc]

@[simp] theorem count_attacking :
    (p.attacking kinds t).countP (eval X) = p.attackers X kinds t := by
  simp only [attacking, attackers, present, List.countP_map, List.countP_filter]
  refine List.countP_congr fun q _ => ?_
  have := @mem_reach p X q t
  simp [reach] at this
  simp only [Function.comp, eval_all, List.all_cons, eval_piece, all_clear]
  grind

theorem count_reached {tests : Square → List Formula} :
    (p.reached q tests).countP (eval X) = ((p.attacked X q).flatMap tests).countP (eval X) := by
  unfold reached attacked
  induction p.reach q with
  | nil => rfl
  | cons t rest ih =>
    rw [List.flatMap_cons, List.countP_append, ih]
    cases h : p.attacks X q t <;> simp [h, Function.comp_def]

@[simp] theorem count_victims :
    (p.victims q kinds).countP (eval X) = X.count kinds (p.attacked X q) := by
  rw [victims, count_reached, ← count_on]
  simp [on, pieces, List.map_flatMap]

theorem coverers_pos : 0 < p.coverers X false kinds t ↔
    ∃ k ∈ kinds, X ⟨k, t⟩ ∨ ∃ s ∈ p.squares, X ⟨k, s⟩ ∧ p.attacks X ⟨k, s⟩ t := by
  simp only [coverers, Bool.false_eq_true, if_false, Nat.add_pos_iff_pos_or_pos, attackers,
    Placement.count_pos, List.countP_pos_iff, mem_present, List.mem_singleton]
  constructor
  · rintro (⟨k, hk, _, rfl, h⟩ | ⟨q, ⟨hk, hs, there⟩, h⟩)
    · exact ⟨k, hk, .inl h⟩
    · exact ⟨_, hk, .inr ⟨_, hs, there, h⟩⟩
  · rintro ⟨k, hk, h | ⟨s, hs, there, h⟩⟩
    · exact .inl ⟨k, hk, _, rfl, h⟩
    · exact .inr ⟨⟨k, s⟩, ⟨hk, hs, there⟩, h⟩

/-! ## Cliques

They are a hint, and are tested against the ways. So no theorem depends on the board's shape. -/

/-- Two squares share a clique just when a piece of this kind on one attacks the other. -/
def AreCliques (p : Problem) (kind : Kind) (cliques : List (List Square)) : Prop :=
  (∀ c ∈ cliques, c.Nodup ∧ ∀ s ∈ c, s < p.squareCount ∧
    ∀ t ∈ c, s ≠ t → [] ∈ p.obstacles ⟨kind, s⟩ t) ∧
  ∀ s ∈ p.squares, let own := cliques.filter (s ∈ ·)
    ∀ way ∈ p.ways ⟨kind, s⟩, s ≠ way.target ∧ ∃ c ∈ own, way.target ∈ c

instance {kind : Kind} {cliques : List (List Square)} : Decidable (p.AreCliques kind cliques) := by
  unfold AreCliques; infer_instance

theorem AreCliques.attacks_iff {k : Kind} {cliques : List (List Square)}
    (h : p.AreCliques k cliques) (hs : s ∈ p.squares) :
    p.attacks X ⟨k, s⟩ t ↔ s ≠ t ∧ ∃ c ∈ cliques, s ∈ c ∧ t ∈ c := by
  simp only [attacks, List.any_eq_true, Bool.and_eq_true, beq_iff_eq]
  constructor
  · rintro ⟨way, mem, rfl, -⟩
    simpa [and_assoc] using h.2 s hs way mem
  · rintro ⟨differ, c, hc, sc, tc⟩
    obtain ⟨way, mem, free⟩ := List.mem_map.1 (((h.1 c hc).2 s sc).2 t tc differ)
    rw [List.mem_filter, beq_iff_eq] at mem
    exact ⟨way, mem.1, mem.2, by rw [free]; rfl⟩

theorem AreCliques.mem_squares {k : Kind} {cliques : List (List Square)} {c : List Square}
    (h : p.AreCliques k cliques) (hc : c ∈ cliques) (hs : s ∈ c) : s ∈ p.squares :=
  List.mem_range.2 ((h.1 c hc).2 s hs).1

/-- Which of its equivalent forms grounding has chosen. -/
structure Forms (p : Problem) where
  cliques : (kind : Kind) → Option { cliques // p.AreCliques kind cliques }
  hasLeaps : Kind → Bool
  /-- Under a `modulo`, large weights are replaced by their remainders. -/
  reduces : Bool
  numbering : Numbering

variable {forms : p.Forms}

/-- Formulas of which one is true just when the kind occupies or attacks the square. -/
def Forms.watchers (forms : p.Forms) (square : Square) (kind : Kind) : List Formula :=
  piece ⟨kind, square⟩ :: match forms.cliques kind with
    | none => p.attacking [kind] square
    | some cliques => (cliques.1.filter (square ∈ ·)).flatMap fun c =>
      if c.length = 2 then on [kind] c else [any (on [kind] c)]

def Forms.covering (forms : p.Forms) (kinds : List Kind) (square : Square) : List Formula :=
  kinds.flatMap (forms.watchers square)

theorem any_watchers {k : Kind} : (forms.watchers t k).any (eval X) ↔
    X ⟨k, t⟩ ∨ ∃ s ∈ p.squares, X ⟨k, s⟩ ∧ p.attacks X ⟨k, s⟩ t := by
  rw [Forms.watchers, List.any_cons, Bool.or_eq_true, eval_piece]
  split
  · rw [List.any_eq_true, ← List.countP_pos_iff, count_attacking]
    simpa [coverers, Nat.add_pos_iff_pos_or_pos, Placement.count_pos] using @coverers_pos p X t [k]
  next cliques _ =>
    have occupied (c : List Square) :
        (if c.length = 2 then on [k] c else [any (on [k] c)]).any (eval X) ↔ ∃ s ∈ c, X ⟨k, s⟩ := by
      split <;> simp only [List.any_cons, List.any_nil, eval_any, any_on] <;>
        simp [Placement.count_pos]
    rw [List.any_flatMap, List.any_eq_true]
    simp only [occupied, List.mem_filter, decide_eq_true_eq]
    constructor
    · rintro (h | ⟨c, ⟨hc, tc⟩, s, sc, there⟩)
      · exact .inl h
      · have hs := cliques.2.mem_squares hc sc
        by_cases same : s = t
        · exact .inl (same ▸ there)
        · exact .inr ⟨s, hs, there, (cliques.2.attacks_iff hs).2 ⟨same, c, hc, sc, tc⟩⟩
    · refine Or.imp_right fun ⟨s, hs, there, h⟩ => ?_
      obtain ⟨-, c, hc, sc, tc⟩ := (cliques.2.attacks_iff hs).1 h
      exact ⟨c, ⟨hc, tc⟩, s, sc, there⟩

@[simp] theorem any_covering :
    (forms.covering kinds t).any (eval X) = decide (0 < p.coverers X false kinds t) := by
  rw [Bool.eq_iff_iff, decide_eq_true_iff, coverers_pos, Forms.covering, List.any_flatMap,
    List.any_eq_true]
  simp only [any_watchers]

/-- The rows that keep pieces of kind `k` from attacking those of kind `j`. -/
def Forms.noAttack (forms : p.Forms) (k j : Kind) : List Formula :=
  let pairs := fun (_ : Unit) => p.squares.flatMap fun s => (p.reach ⟨k, s⟩).map fun t =>
    atMost ((p.clear ⟨k, s⟩ t).length + 1) (piece ⟨k, s⟩ :: piece ⟨j, t⟩ :: p.clear ⟨k, s⟩ t)
  match forms.cliques k with
  | none => pairs ()
  | some cliques =>
    if k = j then cliques.1.map fun c => atMost 1 (on [k] c)
    else if forms.hasLeaps k ∨ p.shareSquares ∨ k ∉ p.standing ∨ j ∉ p.standing then pairs ()
    else cliques.1.map fun c => atMost 1 [any (on [k] c), any (on [j] c)]

theorem all_noAttack {k j : Kind} (uncrowded : p.Uncrowded X) :
    (forms.noAttack k j).all (eval X) ↔
      ∀ s ∈ p.squares, ∀ t, X ⟨k, s⟩ → X ⟨j, t⟩ → ¬p.attacks X ⟨k, s⟩ t := by
  have pair (f g : Formula) (rest : List Formula) :
      (atMost (rest.length + 1) (f :: g :: rest)).eval X ↔ ¬(f :: g :: rest).all (eval X) := by
    have := (f :: g :: rest).countP_le_length (p := eval X)
    rw [List.all_eq_true, ← List.countP_eq_length, eval_atMost, decide_eq_true_iff]
    simp only [List.length_cons] at *
    omega
  have pairs : (p.squares.flatMap fun s => (p.reach ⟨k, s⟩).map fun t =>
      atMost ((p.clear ⟨k, s⟩ t).length + 1) (piece ⟨k, s⟩ :: piece ⟨j, t⟩ :: p.clear ⟨k, s⟩ t)).all
        (eval X) ↔ ∀ s ∈ p.squares, ∀ t, X ⟨k, s⟩ → X ⟨j, t⟩ → ¬p.attacks X ⟨k, s⟩ t := by
    rw [List.all_eq_true]
    simp only [List.forall_mem_flatMap, List.forall_mem_map, pair, List.all_cons, all_clear,
      eval_piece, Bool.and_eq_true]
    exact ⟨fun h s hs t a b c => h s hs t (mem_reach c) ⟨a, b, c⟩,
      fun h s hs t _ ⟨a, b, c⟩ => h s hs t a b c⟩
  unfold Forms.noAttack
  split
  · exact pairs
  next cliques _ =>
    have iff {s t} (hs : s ∈ p.squares) := cliques.2.attacks_iff (X := X) (t := t) hs
    dsimp only
    split
    next same =>
      subst same
      have one (c) (hc : c ∈ cliques.1) := countP_le_one (test := (X ⟨k, ·⟩)) (cliques.2.1 c hc).1
      simp only [List.all_eq_true, List.forall_mem_map, eval_atMost, count_on,
        Placement.count_kind, decide_eq_true_eq]
      refine ⟨fun h s hs t a b attack => ?_, fun h c hc => (one c hc).2 fun s sc t tc a b => ?_⟩
      · obtain ⟨differ, c, hc, sc, tc⟩ := (iff hs).1 attack
        exact differ ((one c hc).1 (h c hc) s sc t tc a b)
      · have hs := cliques.2.mem_squares hc sc
        exact Decidable.byContradiction fun differ =>
          h s hs t a b ((iff hs).2 ⟨differ, c, hc, sc, tc⟩)
    next differ =>
      split
      · exact pairs
      next plain =>
        have apart {s t} (hs : s ∈ p.squares) (a : X ⟨k, s⟩) (b : X ⟨j, t⟩) : s ≠ t := by
          rintro rfl
          simp only [not_or, Decidable.not_not, Bool.not_eq_true] at plain
          have one := uncrowded.pieces plain.2.1 hs
          rw [Placement.count_square,
            countP_le_one (l := p.standing) ((List.nodup_range.filter _).filter _)] at one
          exact differ (one k plain.2.2.1 j plain.2.2.2 a b)
        rw [List.all_eq_true]
        simp only [List.forall_mem_map, pair _ _ [] |> (show (atMost 1 _).eval X ↔ _ from ·),
          List.all_cons, List.all_nil, eval_any, any_on, Placement.count_kind, List.countP_pos_iff,
          Bool.and_true, Bool.and_eq_true, decide_eq_true_eq]
        refine ⟨fun h s hs t a b attack => ?_, fun h c hc ⟨⟨s, sc, a⟩, t, tc, b⟩ => ?_⟩
        · obtain ⟨-, c, hc, sc, tc⟩ := (iff hs).1 attack
          exact h c hc ⟨⟨s, sc, a⟩, t, tc, b⟩
        · have hs := cliques.2.mem_squares hc sc
          exact h s hs t a b ((iff hs).2 ⟨apart hs a b, c, hc, sc, tc⟩)

end Boardproof.Problem
