import Boardproof.Strip.Locality
/-!
# Independence and domination

These two rules ask of a rook's row only whether it holds a piece. So they can be followed even
where attacks have no bound on their length.
-/
namespace Boardproof.Strip

/-- No piece of these kinds is in the row, from this column on. -/
def Geometry.vacant (g : Geometry) (kinds : List Kind) (row column : Nat) : Demand :=
  .schedule (g.bits - 1) (kinds.map fun k => (column * g.bits, (g.piece k (0, row)).isZero))

/-- After a piece of the first kind, its row has none of the second. -/
def Geometry.neverAfter (g : Geometry) (k j : Kind) (row : Nat) : Demand :=
  .recurring (g.bits - 1) 0 (.implies (.term (g.piece k (0, row))) (g.vacant [j] row 1))

namespace Chart
variable {g : Geometry} {σ : Scene g} {columns : Nat} (c : Chart g σ.p columns)
  {k j : Kind} {a b : Place} {row : Nat}

/-- A piece of the kind is at the place. -/
def has (k : Kind) (a : Place) : Bool := (c.square a).any (σ.X ⟨k, ·⟩)

theorem has_iff : c.has k a ↔ ∃ s, c.square a = some s ∧ σ.X ⟨k, s⟩ := Option.any_eq_true ..

theorem of_has (here : c.has k a) : ∃ x row : Nat, a = ((x : Int), row) ∧ row < g.width :=
  (c.has_iff.1 here).elim fun _ h => c.of_square h.1

theorem eval_piece {x : Int} : (g.piece k a).eval ((Tape.of (c.word σ.X)).shift (x * g.bits)) =
    (c.has k (a.1 + x, a.2)).toNat := (c.view x).eval_piece

theorem eval_piece_drop {x : Nat} :
    (g.piece k (0, row)).eval (.of ((c.word σ.X).drop (x * g.bits))) = (c.has k (x, row)).toNat := by
  have shifted := c.eval_piece (k := k) (a := (0, row)) (x := x)
  rw [Int.zero_add] at shifted
  rw [← shifted, Geometry.piece]
  split
  · have index : g.index (0, row) k = (row * g.kinds + k : Nat) := by simp [Geometry.index]
    simp only [Term.eval, Tape.shift, index, ← Int.natCast_mul, ← Int.natCast_add, Tape.of,
      Int.toNat_natCast, List.getElem?_drop, Int.not_lt.2 (Int.natCast_nonneg _), if_false,
      Nat.add_comm (x * g.bits)]
  · rfl

theorem vacant_holds {kinds : List Kind} {start column : Nat} :
    (g.vacant kinds row column).Holds ((c.word σ.X).drop (start * g.bits)) ↔
      ∀ k ∈ kinds, ∀ x : Nat, start + column ≤ x → c.has k (x, row) = false := by
  simp only [Geometry.vacant, Demand.Holds, g.gap_succ, List.forall_mem_map, List.drop_drop,
    ← Nat.add_mul, Term.eval_isZero, c.eval_piece_drop]
  refine forall₂_congr fun k _ => ⟨fun all x late => ?_, fun all x => by rw [all _ (by omega)]; decide⟩
  have := all (x - (start + column))
  rw [show start + (column + (x - (start + column))) = x by omega] at this
  simpa using this

theorem neverAfter_holds : (g.neverAfter k j row).Holds (c.word σ.X) ↔
    ∀ x y : Nat, c.has k (x, row) → x < y → c.has j (y, row) = false := by
  rw [Geometry.neverAfter, Demand.Holds]
  refine forall_congr' fun x => ?_
  rw [Demand.Holds, Nat.zero_add, g.gap_succ, c.vacant_holds, Demand.Holds, c.eval_piece_drop]
  cases c.has k (x, row) <;> simp [Nat.add_one_le_iff]

theorem attacks_iff {s t : Square} (here : c.square a = some s) (there : c.square b = some t) :
    σ.p.attacks σ.X ⟨k, s⟩ t ↔ g.Attacks k a b := by
  rw [σ.plain.attacks_iff, c.reach here]
  exact ⟨fun ⟨_, attacks, found⟩ => c.injective found there ▸ attacks, fun attacks => ⟨b, attacks, there⟩⟩

theorem spared_iff : (∀ a b, c.has k a → c.has j b → ¬g.Attacks k a b) ↔ ∀ s ∈ σ.p.squares,
    σ.X ⟨k, s⟩ → ∀ t ∈ σ.p.squares, σ.X ⟨j, t⟩ → σ.p.attacks σ.X ⟨k, s⟩ t = false := by
  simp only [has_iff, c.onto, ← Bool.not_eq_true]
  exact ⟨fun all s ⟨a, here⟩ first t ⟨b, there⟩ second =>
      mt (c.attacks_iff here there).1 (all a b ⟨s, here, first⟩ ⟨t, there, second⟩),
    fun all a b ⟨s, here, first⟩ ⟨t, there, second⟩ =>
      mt (c.attacks_iff here there).2 (all s ⟨a, here⟩ first t ⟨b, there⟩ second)⟩

theorem covered_iff {kinds : List Kind} {t : Square} (there : c.square b = some t) :
    0 < σ.p.coverers σ.X false kinds t ↔
      ∃ k ∈ kinds, ∃ a, c.has k a ∧ (a = b ∨ g.Attacks k a b) := by
  simp only [Problem.coverers, Bool.false_eq_true, if_false, Nat.add_pos_iff_pos_or_pos, has_iff,
    Placement.count, Problem.attackers, Problem.present, List.countP_pos_iff, List.mem_filter,
    mem_pieces, List.mem_singleton, c.onto]
  constructor
  · rintro (⟨⟨k, _⟩, ⟨kind, rfl⟩, placed⟩ | ⟨⟨k, s⟩, ⟨⟨kind, a, here⟩, placed⟩, attacks⟩)
    · exact ⟨k, kind, b, ⟨_, there, placed⟩, .inl rfl⟩
    · exact ⟨k, kind, a, ⟨s, here, placed⟩, .inr ((c.attacks_iff here there).1 attacks)⟩
  · rintro ⟨k, kind, a, ⟨s, here, placed⟩, rfl | attacks⟩
    · exact .inl ⟨⟨k, s⟩, ⟨kind, Option.some.inj (here.symm.trans there)⟩, placed⟩
    · exact .inr ⟨⟨k, s⟩, ⟨⟨kind, a, here⟩, placed⟩, (c.attacks_iff here there).2 attacks⟩

end Chart

namespace Enforced
variable {g : Geometry}

/-- A term for each pair of places leaves just a set of forbidden bits, so the states are few. -/
def pairs (g : Geometry) (k j : Kind) : List Demand :=
  g.everyColumn <| (List.range g.width).flatMap fun row =>
    (g.targets k (0, row)).map fun b => ((g.piece k (0, row)).times (g.piece j b)).isZero

theorem pairs_hold {σ : Scene g} {columns : Nat} (c : Chart g σ.p columns) {k j : Kind} :
    (∀ d ∈ pairs g k j, d.Holds (c.word σ.X)) ↔ ∀ a b, c.has k a → c.has j b → b ∉ g.targets k a := by
  simp only [pairs, g.everyColumn_holds, List.forall_mem_flatMap, Geometry.targets, List.forall_mem_map,
    Term.eval_isZero, Term.eval_times, c.eval_piece, Int.zero_add, ← toNat_and]
  refine ⟨fun all a b first second mem => ?_, fun all x row _ m mem => ?_⟩
  · obtain ⟨x, row, rfl, less⟩ := c.of_has first
    obtain ⟨m, move, rfl⟩ := List.mem_map.1 mem
    simpa [first, Int.add_comm m.1, second] using all x row (List.mem_range.2 less) m move
  · simpa using fun first => Bool.eq_false_iff.2 fun second =>
      all (x, row) (m.1 + x, m.2) first second (List.mem_map.2 ⟨m, mem, by rw [Int.add_comm]⟩)

def rows (g : Geometry) (k j : Kind) : List Demand :=
  (List.range g.width).flatMap fun row => [g.neverAfter k j row, g.neverAfter j k row]

theorem rows_hold {σ : Scene g} {columns : Nat} (c : Chart g σ.p columns) {k j : Kind} :
    (∀ d ∈ rows g k j, d.Holds (c.word σ.X)) ↔
      ∀ a b, c.has k a → c.has j b → b.2 = a.2 → b.1 = a.1 := by
  simp only [rows, List.forall_mem_flatMap, List.forall_mem_cons, c.neverAfter_holds, List.mem_range]
  refine ⟨fun all a b first second same => ?_, fun all row _ => ⟨?_, ?_, nofun⟩⟩
  · obtain ⟨x, row, rfl, less⟩ := c.of_has first
    obtain ⟨y, _, rfl, -⟩ := c.of_has second
    cases same
    have before := (all row less).1 x y first
    have after := (all row less).2.1 y x second
    simp only [first, second, Bool.true_eq_false, imp_false] at before after
    omega
  · exact fun x y first _ => Bool.eq_false_iff.2 fun second => by have := all _ _ first second rfl; omega
  · exact fun y x second _ => Bool.eq_false_iff.2 fun first => by have := all _ _ first second rfl; omega

/-- No piece of the first kind attacks one of the second. -/
def spared (k j : Kind) : Enforced g fun σ => ∀ s ∈ σ.p.squares,
    σ.X ⟨k, s⟩ → ∀ t ∈ σ.p.squares, σ.X ⟨j, t⟩ → σ.p.attacks σ.X ⟨k, s⟩ t = false where
  demands := pairs g k j ++ if k ∈ g.endless then rows g k j else []
  exact σ _ c := by
    rw [← c.spared_iff, List.forall_mem_append, pairs_hold]
    split
    next endless =>
      simp only [rows_hold, Geometry.Attacks, endless, true_and, not_or, not_and, Decidable.not_not,
        imp_and, forall_and]
    next short => simp [Geometry.Attacks, short]

/-- It is not 0 if the place is off the board, or is covered without an endless ride. -/
def nearlyCovered (g : Geometry) (kinds : List Kind) (b : Place) : Term :=
  (g.onBoard b).isZero.plus (.sum (kinds.flatMap fun k => (b :: g.sources k b).map (g.piece k)))

theorem nearlyCovered_iff {σ : Scene g} {columns : Nat} (c : Chart g σ.p columns) {kinds : List Kind}
    {x : Int} {row : Nat} :
    (nearlyCovered g kinds (0, row)).eval ((Tape.of (c.word σ.X)).shift (x * g.bits)) ≠ 0 ↔
      (c.square (x, row)).isSome →
        ∃ k ∈ kinds, ∃ a, c.has k a ∧ (a = (x, row) ∨ (x, row) ∈ g.targets k a) := by
  have square : (c.view x).square (0, row) = c.square (x, row) := by simp [Chart.view, Laying.from]
  have near (k : Kind) : (∃ a ∈ (0, row) :: g.sources k (0, row), c.has k (a.1 + x, a.2)) ↔
      ∃ a, c.has k a ∧ (a = (x, row) ∨ (x, row) ∈ g.targets k a) := by
    simp only [List.mem_cons, g.mem_sources, Geometry.targets, List.mem_map]
    refine ⟨fun ⟨a, related, here⟩ => ⟨_, here, by grind⟩,
      fun ⟨a, here, related⟩ => ⟨(a.1 - x, a.2), ?_, by simpa⟩⟩
    obtain ⟨_, _, rfl, _⟩ := c.of_has here
    grind
  simp only [nearlyCovered, Term.eval_plus, Term.eval_isZero, (c.view x).eval_onBoard, square,
    Term.eval_sum, sum_flatMap, List.map_map, Function.comp_def, c.eval_piece, ← Nat.pos_iff_ne_zero,
    Nat.add_pos_iff_pos_or_pos, sum_pos, toNat_pos, near]
  cases (c.square (x, row)).isSome <;> simp

/-- In a row that has no endless rider, each square must be covered from nearby. -/
def dominating (kinds : List Kind) :
    Enforced g fun σ => ∀ s ∈ σ.p.squares, 0 < σ.p.coverers σ.X false kinds s where
  demands := (List.range g.width).flatMap fun row =>
    (g.everyColumn [nearlyCovered g kinds (0, row)]).map
      (((kinds.filter (· ∈ g.endless)).map fun k => g.vacant [k] row 0).foldr .implies)
  exact σ _ c := by
    have vacant (k row) := c.vacant_holds (kinds := [k]) (row := row) (start := 0) (column := 0)
    simp only [Nat.zero_mul, List.drop_zero] at vacant
    have swap {l : List Demand} {P : Prop} :
        (∀ d ∈ l, P → d.Holds (c.word σ.X)) ↔ P → ∀ d ∈ l, d.Holds (c.word σ.X) := by grind
    simp only [List.forall_mem_flatMap, List.forall_mem_map, Demand.holds_implies, swap, vacant,
      g.everyColumn_holds, List.forall_mem_singleton, nearlyCovered_iff, List.mem_filter,
      decide_eq_true_eq, List.mem_range, Nat.zero_add, Nat.zero_le, forall_const]
    refine ⟨fun all t mem => ?_, fun all row _ empty x on => ?_⟩
    · obtain ⟨b, there⟩ := c.onto.1 mem
      obtain ⟨x, row, rfl, less⟩ := c.of_square there
      rw [c.covered_iff there]
      refine Classical.byContradiction fun uncovered => ?_
      obtain ⟨k, kind, a, here, near⟩ := all row less (fun k ⟨kind, endless⟩ y =>
        Bool.eq_false_iff.2 fun here => uncovered ⟨k, kind, _, here, by
          by_cases same : (y : Int) = x
          · exact .inl (by rw [same])
          · exact .inr (.inr ⟨endless, rfl, Ne.symm same⟩)⟩) x (by simp [there])
      exact uncovered ⟨k, kind, a, here, near.imp_right .inl⟩
    · obtain ⟨t, there⟩ := Option.isSome_iff_exists.1 on
      obtain ⟨k, kind, a, here, covers⟩ := (c.covered_iff there).1 (all t (c.onto.2 ⟨_, there⟩))
      refine ⟨k, kind, a, here, covers.imp_right fun attacks => attacks.resolve_right ?_⟩
      obtain ⟨y, _, rfl, -⟩ := c.of_has here
      rintro ⟨endless, ⟨⟩, -⟩
      simp [empty k ⟨kind, endless⟩ y] at here

end Enforced
end Boardproof.Strip
