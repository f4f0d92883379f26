import Boardproof.Spec.Strip
import Boardproof.Strip.Charts
import Boardproof.Strip.Covered
/-! # Each of a strip's boards has a chart, and all have the same geometry -/
namespace Boardproof.Strip

/-! ## A frame with no walls -/

theorem mem_between {low high x : Int} : x ∈ between low high ↔ low ≤ x ∧ x ≤ high := by
  simp only [between, List.mem_map, List.mem_range]
  exact ⟨by grind, fun _ => ⟨(x - low).toNat, by omega⟩⟩

theorem nodup_choices {α : Type} {lists : List (List α)} (each : ∀ l ∈ lists, l.Nodup) :
    (choices lists).Nodup := by
  induction lists with
  | nil => simp [choices]
  | cons first rest ih =>
    have ⟨head, tail⟩ := List.forall_mem_cons.1 each
    exact List.pairwise_flatMap.2 ⟨fun _ _ => List.pairwise_map.2 ((ih tail).imp (by simp)),
      head.imp (by simp; grind)⟩

theorem nodup_cells (f : Frame) : f.cells.Nodup :=
  (nodup_choices <| List.forall_mem_map.2 fun _ _ =>
    List.pairwise_map.2 (List.nodup_range.imp (by omega))).filter _

theorem mem_rectangle {rows columns : Int} {wrap : Wrap} {cell : Cell} :
    cell ∈ Frame.cells ⟨.box, [rows, columns], wrap⟩ ↔
      ∃ r c, cell = [r, c] ∧ 1 ≤ r ∧ r ≤ rows ∧ 1 ≤ c ∧ c ≤ columns := by
  simp only [Frame.cells, List.mem_filter, List.map, choices, List.mem_flatMap, List.mem_map,
    mem_between, List.mem_singleton]
  constructor
  · rintro ⟨⟨r, _, _, ⟨c, _, rfl⟩, rfl⟩, -⟩
    exact ⟨r, c, rfl, by omega⟩
  · rintro ⟨r, c, rfl, _⟩
    exact ⟨⟨r, by omega, _, ⟨c, by omega, rfl⟩, rfl⟩, by simp [Frame.contains, Frame.dimensions, *]⟩

theorem coordinates_withWalls (f : Frame) : (f.withWalls []).coordinates = f.cells.toArray := by
  simp [Frame.withWalls]

theorem square?_withWalls {f : Frame} {cell : Cell} {s : Square} :
    (f.withWalls []).square? cell = some s ↔ f.cells[s]? = some cell := by
  have numbers : (f.withWalls []).numbers = .ofList f.cells.zipIdx := by
    simp [Frame.withWalls, List.filter_eq_self.2]
  have numbered {s} (found : f.cells[s]? = some cell) : (f.withWalls []).square? cell = some s := by
    rw [Board.square?, numbers]
    refine Std.HashMap.getElem?_ofList_of_mem BEq.rfl ?_ (List.mem_zipIdx_iff_getElem?.2 found)
    have := nodup_cells f
    rw [← List.zipIdx_map_fst 0 f.cells] at this
    exact (List.pairwise_map.1 this).imp (by simp)
  refine ⟨fun found => ?_, numbered⟩
  by_cases mem : cell ∈ f.cells
  · obtain ⟨t, there⟩ := List.getElem?_of_mem mem
    exact Option.some.inj ((numbered there).symm.trans found) ▸ there
  · rw [Board.square?, numbers, Std.HashMap.getElem?_ofList_of_contains_eq_false (by simpa)] at found
    contradiction

/-- A walk along cells `line 1`, `line 2`, … that never comes back. -/
theorem mem_walk {f : Frame} {free : Cell → Bool} {line : Nat → Cell} {v : Offset} {t : Cell}
    (steps : ∀ j, f.step (line j) v = (line (j + 1), v)) (away : ∀ j, line (j + 1) ≠ line 0) :
    t ∈ f.walk free (line 0) v ↔
      ∃ j < 2 * f.size.prod.toNat, t = line (j + 1) ∧ ∀ i ≤ j, free (line (i + 1)) := by
  suffices all : ∀ fuel start, t ∈ Frame.walk.go f free (line 0) fuel (line (start + 1), v) ↔
      ∃ j < fuel, t = line (start + j + 1) ∧ ∀ i < j + 1, free (line (start + i + 1)) by
    simpa [Frame.walk, steps, Nat.lt_succ_iff] using all _ 0
  intro fuel
  induction fuel with
  | zero => simp [Frame.walk.go]
  | succ fuel ih =>
    intro start
    rw [Frame.walk.go, steps, Nat.exists_lt_succ_left]
    simp only [Nat.forall_lt_succ_left (n := _ + 1)]
    by_cases passable : free (line (start + 1)) <;>
      simp [passable, away, ih, Nat.add_right_comm start 1, ← Nat.add_assoc]

/-! ## The strip's geometry -/

deriving instance DecidableEq for Wrap

variable (s : Strip)

def along (v : Offset) : Int := v.getD (if s.upright then 0 else 1) 0

def across (v : Offset) : Int := v.getD (if s.upright then 1 else 0) 0

/-- The row that is so far across from this one. It may be off the board. -/
def rowAfter (row : Nat) (distance : Int) : Int :=
  match s.wrap with
  | .none => row + distance
  | _ => (row + distance) % s.width

/-- Where the leaps lead from column 0. -/
def leapt (moves : Moves) (row : Nat) : List (Int × Int) :=
  (moves.leaps.map fun v => (s.along v, s.rowAfter row (s.across v))).filter (· ≠ (0, ↑row))

/-- The same for the rides that cross the strip, which they do within `width` steps. -/
def ridden (moves : Moves) (row : Nat) : List (Int × Int) :=
  (moves.rides.filter (s.across · ≠ 0)).flatMap fun v => (List.range s.width).map fun (j : Nat) =>
    ((j + 1) * s.along v, row + (j + 1) * s.across v)

def RidesAlong (moves : Moves) : Prop := s.cell 1 0 ∈ moves.rides ∧ s.cell (-1) 0 ∈ moves.rides
  deriving Decidable

/-- The ride crosses the strip, or is one of a rook's two along it. -/
def FollowsRide (moves : Moves) (v : Offset) : Prop :=
  s.wrap = .none ∧ (s.across v = 0 → (s.along v).natAbs = 1 ∧ s.RidesAlong moves)
  deriving Decidable

def movesOf (k : Kind) : Moves := s.descriptions[k]?.elim {} (·.moves)

/-- What the checker needs of a strip. -/
structure Followed : Prop where
  width : 0 < s.width
  kinds : 0 < s.descriptions.length
  pieces : ∀ d ∈ s.descriptions, d.blocks = false ∧ d.route = none
  wrap : s.wrap = .none ∨ s.wrap = .cylinder ∧ s.upright
  flat : ∀ d ∈ s.descriptions, ∀ v ∈ d.moves.leaps ++ d.moves.rides, v = s.cell (s.along v) (s.across v)
  rides : ∀ d ∈ s.descriptions, ∀ v ∈ d.moves.rides, s.FollowsRide d.moves v

def follow : Read (Confirmed s.Followed) := do
  let ⟨width⟩ ← confirm _ "the board has no size"
  let ⟨kinds⟩ ← covered _ "a formula with no pieces"
  let ⟨pieces⟩ ← covered _ "a piece that blocks, in a formula"
  let ⟨wrap⟩ ← covered _ "this wrap in a formula"
  let ⟨flat⟩ ← confirm _ "a move is no vector of the board"
  let ⟨rides⟩ ← covered _ "this ride in a formula"
  return ⟨{ width, kinds, pieces, wrap, flat, rides }⟩

variable {s}

def Followed.geometry (h : s.Followed) : Geometry where
  width := s.width
  kinds := s.descriptions.length
  shareSquares := s.shareSquares
  moves k row :=
    let reached := s.leapt (s.movesOf k) row ++ s.ridden (s.movesOf k) row
    (reached.filter (0 ≤ ·.2)).map fun m => (m.1, m.2.toNat)
  endless := (List.range s.descriptions.length).filter fun k => s.RidesAlong (s.movesOf k)
  width_pos := h.width
  kinds_pos := h.kinds

/-! ## Its board at one length -/

variable {n : Nat} {x y : Int} {here t : Square}

theorem cell_inj {x' y' : Int} : s.cell x y = s.cell x' y' ↔ x = x' ∧ y = y' := by
  unfold cell
  split <;> simp [and_comm]

theorem mem_cells {c : Cell} : c ∈ (s.board n).cells ↔
    ∃ x y, c = s.cell x y ∧ 1 ≤ x ∧ x ≤ s.length n ∧ 1 ≤ y ∧ y ≤ s.width := by
  simp only [board, Frame.withWalls, cell]
  split
  · exact mem_rectangle
  · exact mem_rectangle.trans ⟨fun ⟨y, x, same, _⟩ => ⟨x, y, same, by omega⟩,
      fun ⟨x, y, same, _⟩ => ⟨y, x, same, by omega⟩⟩

variable (s) in
/-- Columns and rows are from 0. -/
def squareAt (n : Nat) (x y : Int) : Option Square := (s.board n).square? (s.cell (x + 1) (y + 1))

theorem squareAt_eq : s.squareAt n x y = some t ↔ (s.board n).cells[t]? = s.cell (x + 1) (y + 1) :=
  square?_withWalls

theorem isSome_squareAt :
    (s.squareAt n x y).isSome ↔ 0 ≤ x ∧ x < s.length n ∧ 0 ≤ y ∧ y < s.width := by
  simp only [Option.isSome_iff_exists, squareAt_eq, ← List.mem_iff_getElem?, mem_cells, cell_inj]
  exact ⟨by grind, fun _ => ⟨_, _, ⟨rfl, rfl⟩, by omega⟩⟩

theorem bounds_of_squareAt (found : s.squareAt n x y = some t) :
    0 ≤ x ∧ x < s.length n ∧ 0 ≤ y ∧ y < s.width := isSome_squareAt.1 (by simp [found])

theorem mem_squares : t ∈ (s.problem n).squares ↔ ∃ a : Place, s.squareAt n a.1 a.2 = some t := by
  have count : (s.problem n).squareCount = (s.board n).cells.length :=
    congrArg Array.size (coordinates_withWalls _)
  simp only [Stock.squares, List.mem_range, count, squareAt_eq]
  refine ⟨fun less => ?_, fun ⟨_, found⟩ => (List.getElem?_eq_some_iff.1 found).1⟩
  obtain ⟨x, y, same, _⟩ := mem_cells.1 (List.getElem_mem less)
  exact ⟨(x - 1, (y - 1).toNat), by simp [less, same, cell_inj]; omega⟩

theorem cell_of_squareAt (found : s.squareAt n x y = some t) :
    (s.board n).cell t = s.cell (x + 1) (y + 1) := by
  have : (s.board n).coordinates = (s.board n).cells.toArray := coordinates_withWalls _
  simp [Board.cell, this, squareAt_eq.1 found]

theorem step_flat (flat : s.wrap = .none) (d e : Int) :
    (s.board n).step (s.cell x y) (s.cell d e) = (s.cell (x + d) (y + e), s.cell d e) := by
  simp only [board, Frame.withWalls, Frame.step, cell, flat]
  split <;> rfl

theorem Followed.step (h : s.Followed) (row : Nat) (d e : Int) :
    ((s.board n).step (s.cell (x + 1) (row + 1)) (s.cell d e)).1 =
      s.cell (x + d + 1) (s.rowAfter row e + 1) := by
  rcases h.wrap with flat | ⟨cylinder, upright⟩
  · simp only [step_flat flat, rowAfter, flat, Int.add_right_comm]
  · simp [board, Frame.withWalls, Frame.step, cell, cylinder, upright, rowAfter, Int.add_right_comm _ 1]

theorem le_steps {z : Int} (nonzero : z ≠ 0) (j : Nat) : j * z ≤ -j ∨ j ≤ j * z := by
  have := @Int.mul_le_mul_of_nonneg_left z (-1) j
  have := @Int.mul_le_mul_of_nonneg_left 1 z j
  omega

/-- A ride ends only at an edge. -/
theorem mem_ride (flat : s.wrap = .none) {d e : Int} (moves : d ≠ 0 ∨ e ≠ 0)
    (found : s.squareAt n x y = some here) :
    (∃ c ∈ (s.board n).walk (s.board n).numbers.contains (s.cell (x + 1) (y + 1)) (s.cell d e),
      (s.board n).square? c = some t) ↔
    ∃ j : Nat, s.squareAt n (x + (j + 1) * d) (y + (j + 1) * e) = some t := by
  let line (j : Nat) := s.cell (x + j * d + 1) (y + j * e + 1)
  have grows (j : Nat) := moves.imp (le_steps · j) (le_steps · j)
  have walk (c : Cell) := mem_walk (f := (s.board n).toFrame) (free := (s.board n).numbers.contains)
    (line := line) (v := s.cell d e) (t := c)
    (fun j => by simp only [line, step_flat flat, Prod.mk.injEq, cell_inj]; grind)
    (fun j => by have := grows (j + 1); simp only [line, Ne, cell_inj]; omega)
  have start := bounds_of_squareAt found
  rw [show s.cell (x + 1) (y + 1) = line 0 by simp [line]]
  simp only [walk]
  constructor
  · rintro ⟨_, ⟨j, -, rfl, -⟩, there⟩
    exact ⟨j, there⟩
  · intro ⟨j, there⟩
    have stop := bounds_of_squareAt there
    refine ⟨line (j + 1), ⟨j, ?_, rfl, fun i before => ?_⟩, there⟩
    · have area : (s.board n).size.prod = s.length n * s.width := by
        simp only [board, Frame.withWalls, cell]; split <;> simp [Int.mul_comm]
      have := @Int.mul_le_mul_of_nonneg_right 1 (s.length n) s.width
      have := @Int.mul_le_mul_of_nonneg_left 1 s.width (s.length n)
      have := grows (j + 1)
      simp only [Int.natCast_succ] at this
      omega
    · have between (z : Int) : 0 ≤ (i + 1) * z ∧ (i + 1) * z ≤ (j + 1) * z ∨
          (j + 1) * z ≤ (i + 1) * z ∧ (i + 1) * z ≤ 0 := by
        have := @Int.mul_le_mul_of_nonneg_right (i + 1) (j + 1) z
        have := @Int.mul_le_mul_of_nonpos_right (j + 1) (i + 1) z
        have := @Int.mul_nonneg (i + 1) z
        have := @Int.mul_nonpos_of_nonneg_of_nonpos (i + 1) z
        omega
      rw [Std.HashMap.contains_eq_isSome_getElem?]
      exact (isSome_squareAt (s := s) (n := n) (x := x + (i + 1) * d) (y := y + (i + 1) * e)).2
        (by have := between d; have := between e; omega)

theorem ways_eq (k : Kind) (mem : here ∈ (s.problem n).squares) : (s.problem n).ways ⟨k, here⟩ =
    (s.board n).ways (s.movesOf k).leaps (s.movesOf k).rides here := by
  have less : here < (s.board n).coordinates.size := List.mem_range.1 mem
  cases found : s.descriptions[k]? <;>
    simp [problem, Setting.problem, movesOf, found, Board.squares, less, Thunk.get]
  simp [Board.ways, Board.leapsFrom]

theorem targets_ways {b : Board} {leaps rides : List Offset} :
    (b.ways leaps rides here).map (·.target) = b.leapsFrom (b.cell here) leaps ++
      rides.flatMap fun v => (b.walk b.numbers.contains (b.cell here) v).filterMap b.square? := by
  simp [Board.ways, List.map_flatMap, Function.comp_def]

theorem forall_movesOf {P : Moves → Prop} (unknown : P {}) (known : ∀ d ∈ s.descriptions, P d.moves)
    (k : Kind) : P (s.movesOf k) := by
  unfold movesOf
  cases found : s.descriptions[k]? with
  | none => exact unknown
  | some d => exact known d (List.mem_of_getElem? found)

theorem Followed.flat_moves (h : s.Followed) (k : Kind) :
    ∀ v ∈ (s.movesOf k).leaps ++ (s.movesOf k).rides, v = s.cell (s.along v) (s.across v) :=
  forall_movesOf (P := fun m => ∀ v ∈ m.leaps ++ m.rides, v = s.cell (s.along v) (s.across v))
    (by simp) h.flat k

theorem Followed.mem_leaps (h : s.Followed) {row : Nat} {k : Kind} :
    t ∈ (s.board n).leapsFrom (s.cell (x + 1) (row + 1)) (s.movesOf k).leaps ↔
      ∃ m ∈ s.leapt (s.movesOf k) row, s.squareAt n (x + m.1) m.2 = some t := by
  have box : (s.board n).shape = .box := rfl
  have leaps : (s.movesOf k).leaps.flatMap (fun v => [((s.board n).step (s.cell (x + 1) (row + 1)) v).1]) =
      ((s.movesOf k).leaps.map fun v => (s.along v, s.rowAfter row (s.across v))).map
        fun m => s.cell (x + m.1 + 1) (m.2 + 1) := by
    rw [← List.map_eq_flatMap, List.map_map]
    refine List.map_congr_left fun v mem => ?_
    rw [Function.comp, ← h.step (n := n), ← h.flat_moves k v (List.mem_append_left _ mem)]
  simp only [Board.leapsFrom, box, leaps, leapt]
  generalize List.map _ (s.movesOf k).leaps = moves
  simp only [List.filter_map, List.filterMap_map, List.mem_filterMap, List.mem_filter]
  refine exists_congr fun (d, e) => and_congr_left' (and_congr_right' ?_)
  simp [cell_inj]
  omega

theorem along_cell : s.along (s.cell x y) = x ∧ s.across (s.cell x y) = y := by
  unfold along across cell
  split <;> simp

theorem Followed.mem_rides (h : s.Followed) {row : Nat} {k : Kind} (found : s.squareAt n x row = some here) :
    (∃ v ∈ (s.movesOf k).rides, ∃ c ∈ (s.board n).walk (s.board n).numbers.contains
      (s.cell (x + 1) (row + 1)) v, (s.board n).square? c = some t) ↔
    (∃ m ∈ s.ridden (s.movesOf k) row, s.squareAt n (x + m.1) m.2 = some t) ∨
      s.RidesAlong (s.movesOf k) ∧ ∃ column ≠ x, s.squareAt n column row = some t := by
  have follows := forall_movesOf (s := s) (P := fun m => ∀ v ∈ m.rides, s.FollowsRide m v) (by simp) h.rides k
  have ride (v) (mem : v ∈ (s.movesOf k).rides) := by
    have ride := mem_ride (t := t) (d := s.along v) (e := s.across v) (follows v mem).1
      (by have := (follows v mem).2; omega) found
    rw [← h.flat_moves k v (List.mem_append_right _ mem)] at ride
    exact ride
  simp only [ridden, List.mem_flatMap, List.mem_filter, List.mem_map, List.mem_range, decide_eq_true_eq]
  constructor
  · intro ⟨v, mem, there⟩
    obtain ⟨j, there⟩ := (ride v mem).1 there
    by_cases straight : s.across v = 0
    · have ⟨unit, along⟩ := (follows v mem).2 straight
      have := le_steps (z := s.along v) (by omega) (j + 1)
      rw [Int.natCast_succ] at this
      exact .inr ⟨along, x + (j + 1) * s.along v, by omega, by simpa [straight] using there⟩
    · have steps := le_steps straight (j + 1)
      rw [Int.natCast_succ] at steps
      have start := bounds_of_squareAt found
      have stop := bounds_of_squareAt there
      exact .inl ⟨_, ⟨v, ⟨mem, straight⟩, j, by omega, rfl⟩, there⟩
  · rintro (⟨_, ⟨v, ⟨mem, -⟩, j, -, rfl⟩, there⟩ | ⟨⟨forward, backward⟩, column, other, there⟩)
    · exact ⟨v, mem, (ride v mem).2 ⟨j, there⟩⟩
    by_cases later : x < column
    · refine ⟨_, forward, (ride _ forward).2 ⟨(column - x - 1).toNat, ?_⟩⟩
      rw [← there, along_cell.1, along_cell.2]
      congr 1 <;> omega
    · refine ⟨_, backward, (ride _ backward).2 ⟨(x - column - 1).toNat, ?_⟩⟩
      rw [← there, along_cell.1, along_cell.2]
      congr 1 <;> omega

theorem Followed.mem_endless (h : s.Followed) {k : Kind} :
    k ∈ h.geometry.endless ↔ s.RidesAlong (s.movesOf k) := by
  simp only [geometry, List.mem_filter, List.mem_range, decide_eq_true_eq, and_iff_right_iff_imp]
  exact fun along => Nat.lt_of_not_le fun unknown => by simp [RidesAlong, movesOf, unknown] at along

theorem Followed.reach_iff (h : s.Followed) {a : Place} {k : Kind}
    (found : s.squareAt n a.1 a.2 = some here) : t ∈ (s.problem n).reach ⟨k, here⟩ ↔
      ∃ b, h.geometry.Attacks k a b ∧ s.squareAt n b.1 b.2 = some t := by
  rw [Problem.reach, List.mem_eraseDups, ways_eq k (mem_squares.2 ⟨a, found⟩), targets_ways,
    cell_of_squareAt found]
  simp only [List.mem_append, List.mem_flatMap, List.mem_filterMap, h.mem_leaps, h.mem_rides found]
  rw [← or_assoc, ← exists_or]
  simp only [Geometry.Attacks, h.mem_endless, or_and_right (b := s.RidesAlong _ ∧ _)]
  refine .trans (or_congr ?_ ?_) exists_or.symm
  · simp only [← or_and_right, Geometry.targets, geometry, List.map_map, List.mem_map, List.mem_filter,
      List.mem_append, decide_eq_true_eq]
    constructor
    · intro ⟨m, mem, there⟩
      have row := (bounds_of_squareAt there).2.2.1
      exact ⟨_, ⟨m, ⟨mem, row⟩, rfl⟩, by simpa only [Function.comp, Int.toNat_of_nonneg row]⟩
    · rintro ⟨_, ⟨m, ⟨mem, row⟩, rfl⟩, there⟩
      exact ⟨m, mem, by simpa only [Function.comp, Int.toNat_of_nonneg row] using there⟩
  · exact ⟨fun ⟨along, column, other, there⟩ => ⟨(column, a.2), ⟨along, rfl, other⟩, there⟩,
      fun ⟨b, ⟨along, row, other⟩, there⟩ => ⟨along, b.1, other, row ▸ there⟩⟩

theorem Followed.plain (h : s.Followed) (n : Nat) : h.geometry.Plain (s.problem n) where
  kindCount := rfl
  shareSquares := rfl
  sites _ := rfl
  givens := rfl
  barred := rfl
  maximal := rfl
  blockers := List.filter_eq_nil_iff.2 fun k _ => by
    simpa [Option.any_eq_false] using fun d known =>
      (h.pieces d (List.mem_of_getElem? (i := k) known)).1
  routes := List.filterMap_eq_nil_iff.2 fun entry mem => by
    simp [(h.pieces _ (List.fst_mem_of_mem_zipIdx mem)).2]
  inside q t mem reached := by
    obtain ⟨a, found⟩ := mem_squares.1 mem
    obtain ⟨b, -, there⟩ := (h.reach_iff (k := q.kind) found).1 reached
    exact mem_squares.2 ⟨b, there⟩

def Followed.chart (h : s.Followed) (n : Nat) : Chart h.geometry (s.problem n) (s.length n).toNat where
  plain := h.plain n
  square a := s.squareAt n a.1 a.2
  row found := Int.ofNat_lt.1 (bounds_of_squareAt found).2.2.2
  injective left right := by
    have := cell_inj.1 (Option.some.inj ((squareAt_eq.1 left).symm.trans (squareAt_eq.1 right)))
    ext <;> omega
  onto := mem_squares
  reach := h.reach_iff
  covers {a} (row : a.2 < s.width) := by rw [isSome_squareAt]; omega

end Boardproof.Strip
