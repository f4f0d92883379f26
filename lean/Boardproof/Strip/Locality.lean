import Boardproof.Strip.Charts
/-!
# Locality

A number that each square has is *local* if one term gives it at every place of every strip,
wherever column 0 is taken to be. Sums, products and tests of local numbers are local, and so are
sums over the squares that a piece attacks or is attacked from. `Enforced.everywhere` turns any
local test into demands on the word that do not depend on the length.
-/
namespace Boardproof.Strip

/-- A placement on one of the strip's boards. -/
structure Scene (g : Geometry) where
  p : Problem
  X : Placement
  plain : g.Plain p
  fits : p.Fits X

/-- The tape has the scene's placement, as seen from some column. -/
structure View {g : Geometry} (σ : Scene g) (tape : Tape) extends Laying g σ.p where
  reads : ∀ {a k}, a.2 < g.width → k < g.kinds → tape (g.index a k) = (square a).map (σ.X ⟨k, ·⟩)

namespace Geometry
variable (g : Geometry)

def piece (k : Kind) (a : Place) : Term :=
  if a.2 < g.width ∧ k < g.kinds then .bit (g.index a k) else .const 0

def onBoard (a : Place) : Term := if a.2 < g.width then .inside (g.index a 0) else .const 0

/-- The sum of a term over those of the places that are on the board, each once. -/
def over (places : List Place) (term : Place → Term) : Term :=
  .sum (places.eraseDups.map fun a => (g.onBoard a).times (term a))

def sources (k : Kind) (b : Place) : List Place :=
  (List.range g.width).flatMap fun row =>
    ((g.moves k row).filter (·.2 = b.2)).map fun m => (b.1 - m.1, row)

theorem mem_sources {k : Kind} {a b : Place} :
    a ∈ g.sources k b ↔ a.2 < g.width ∧ b ∈ g.targets k a := by
  simp only [sources, targets, List.mem_flatMap, List.mem_map, List.mem_filter, List.mem_range]
  exact ⟨fun ⟨row, less, m, _, same⟩ => same ▸ ⟨less, m, by grind⟩,
    fun ⟨less, m, _⟩ => ⟨a.2, less, m, by grind⟩⟩

end Geometry

namespace View
variable {g : Geometry} {σ : Scene g} {tape : Tape} (v : View σ tape) {a : Place} {k : Kind}

theorem eval_piece : (g.piece k a).eval tape = ((v.square a).any (σ.X ⟨k, ·⟩)).toNat := by
  unfold Geometry.piece
  split
  next h => rw [Term.eval, v.reads h.1 h.2]; cases v.square a <;> rfl
  next h =>
    cases found : v.square a with
    | none => rfl
    | some s =>
      have := mt (σ.plain.fits_iff.1 σ.fits ⟨k, s⟩) fun inside => h ⟨v.row found, inside.1⟩
      simp [this]

theorem eval_onBoard : (g.onBoard a).eval tape = (v.square a).isSome.toNat := by
  unfold Geometry.onBoard
  split
  next h => simp [Term.eval, v.reads h g.kinds_pos]
  next h =>
    cases found : v.square a with
    | none => rfl
    | some s => exact absurd (v.row found) h

theorem eval_over {places : List Place} {term : Place → Term} {squares : List Square}
    {h : Square → Nat} (distinct : squares.Nodup)
    (members : ∀ s, s ∈ squares ↔ ∃ a ∈ places, v.square a = some s)
    (means : ∀ {a s}, v.square a = some s → (term a).eval tape = h s) :
    (g.over places term).eval tape = (squares.map h).sum := by
  have same : squares.Perm (places.eraseDups.filterMap v.square) :=
    (List.perm_ext_iff_of_nodup distinct (List.pairwise_filterMap.2 ((nodup_eraseDups places).imp
      fun differ _ left _ right equal => differ (v.injective left (by rw [right, equal]))))).2
      fun s => by simp only [members, List.mem_filterMap, List.mem_eraseDups]
  rw [(same.map h).sum_nat, Geometry.over, Term.eval_sum]
  induction places.eraseDups with
  | nil => rfl
  | cons a rest ih =>
    rw [List.map_cons, List.map_cons, List.sum_cons, ih, Term.eval_times, v.eval_onBoard]
    cases found : v.square a with
    | none => simp [found]
    | some s => simp [found, means found]

end View

structure Local (g : Geometry) (number : Scene g → Square → Nat) where
  term : Place → Term
  means : ∀ {σ tape} (v : View σ tape) {a s}, v.square a = some s → (term a).eval tape = number σ s

/-- A local number that is 1 or 0. -/
abbrev Test (g : Geometry) (test : Scene g → Square → Bool) := Local g fun σ s => (test σ s).toNat

namespace Local
variable {g : Geometry} {f h : Scene g → Square → Nat}

def cast (l : Local g f) (same : ∀ σ s, f σ s = h σ s) : Local g h :=
  ⟨l.term, fun v _ _ found => (l.means v found).trans (same ..)⟩

def const (n : Nat) : Local g fun _ _ => n := ⟨fun _ => .const n, fun _ _ _ _ => rfl⟩

def piece (k : Kind) : Test g fun σ s => σ.X ⟨k, s⟩ :=
  ⟨g.piece k, fun v _ _ found => by simp [v.eval_piece, found]⟩

def add (l : Local g f) (r : Local g h) : Local g fun σ s => f σ s + h σ s :=
  ⟨fun a => (l.term a).plus (r.term a), fun v _ _ found => by simp [l.means v found, r.means v found]⟩

def mul (l : Local g f) (r : Local g h) : Local g fun σ s => f σ s * h σ s :=
  ⟨fun a => (l.term a).times (r.term a), fun v _ _ found => by simp [l.means v found, r.means v found]⟩

def within (l : Local g f) (range : Range) : Test g fun σ s => range.contains (f σ s) :=
  ⟨fun a => (l.term a).within range, fun v _ _ found => by simp [l.means v found]⟩

def isZero (l : Local g f) : Test g fun σ s => f σ s == 0 :=
  ⟨fun a => (l.term a).isZero, fun v _ _ found => by simp [l.means v found]⟩

def isPositive (l : Local g f) : Test g fun σ s => 0 < f σ s :=
  ⟨fun a => (l.term a).isPositive, fun v _ _ found => by simp [l.means v found]⟩

def sum {f : Kind → Scene g → Square → Nat} (kinds : List Kind) (each : ∀ k, Local g (f k)) :
    Local g fun σ s => (kinds.map (f · σ s)).sum :=
  ⟨fun a => .sum (kinds.map fun k => (each k).term a), fun v _ _ found => by
    simp [Function.comp_def, (each _).means v found]⟩

/-- The sum over the squares that a piece of this kind would attack. -/
def overTargets [g.Short] (l : Local g f) (k : Kind) :
    Local g fun σ s => ((σ.p.attacked σ.X ⟨k, s⟩).map (f σ)).sum :=
  ⟨fun a => g.over (g.targets k a) l.term, fun {σ _} v _ _ found => by
    rw [σ.plain.attacked]
    exact v.eval_over (nodup_eraseDups _) (fun _ => v.short_reach found) (l.means v)⟩

/-- The sum over the squares from which it would attack this one and, if `closed`, this one too. -/
def overSources [g.Short] (l : Local g f) (k : Kind) (closed : Bool) : Local g fun σ t =>
    ((σ.p.squares.filter fun s => closed && s == t || σ.p.attacks σ.X ⟨k, s⟩ t).map (f σ)).sum :=
  ⟨fun b => g.over ((if closed then [b] else []) ++ g.sources k b) l.term, fun {σ _} v b t found => by
    refine v.eval_over (List.nodup_range.filter _) (fun s => ?_) (l.means v)
    have attacks {a} (here : v.square a = some s) : σ.p.attacks σ.X ⟨k, s⟩ t ↔ a ∈ g.sources k b := by
      rw [σ.plain.attacks_iff, v.short_reach here, g.mem_sources]
      exact ⟨fun ⟨_, mem, there⟩ => ⟨v.row here, v.injective there found ▸ mem⟩,
        fun ⟨_, mem⟩ => ⟨b, mem, found⟩⟩
    have own {a} (here : v.square a = some s) : s = t ↔ a = b :=
      ⟨fun same => v.injective here (same ▸ found), fun same => by simp_all⟩
    rw [List.mem_filter, v.onto, ← exists_and_right]
    refine exists_congr fun a => and_comm.trans (and_congr_left fun here => ?_)
    simp [attacks here, own here]⟩

end Local

/-! ## From squares to demands -/

/-- Demands that the word of a placement meets just when the placement has the property. -/
structure Enforced (g : Geometry) (property : Scene g → Prop) where
  demands : List Demand
  exact : ∀ (σ : Scene g) {columns} (c : Chart g σ.p columns),
    (∀ d ∈ demands, d.Holds (c.word σ.X)) ↔ property σ

def Chart.view {g : Geometry} {σ : Scene g} {columns : Nat} (c : Chart g σ.p columns) (x : Int) :
    View σ ((Tape.of (c.word σ.X)).shift (x * g.bits)) where
  toLaying := c.from x
  reads {a k} row kind := by
    refine .trans (congrArg (Tape.of (c.word σ.X)) ?_) (c.tape_word (a := (a.1 + x, a.2)) row kind)
    simp only [Geometry.index, Geometry.bits]
    grind

def Geometry.everyColumn (g : Geometry) (terms : List Term) : List Demand :=
  Demand.everyColumn (g.bits - 1) terms

theorem Geometry.gap_succ (g : Geometry) : g.bits - 1 + 1 = g.bits :=
  Nat.sub_add_cancel (Nat.mul_pos g.width_pos g.kinds_pos)

theorem Geometry.everyColumn_holds {g : Geometry} {terms : List Term} {word : List Bool} :
    (∀ d ∈ g.everyColumn terms, d.Holds word) ↔
      ∀ x : Nat, ∀ t ∈ terms, t.eval ((Tape.of word).shift (x * g.bits)) ≠ 0 := by
  rw [everyColumn, Demand.everyColumn_holds, ← Int.natCast_succ, Nat.succ_eq_add_one, g.gap_succ]

namespace Enforced
variable {g : Geometry} {P Q : Scene g → Prop}

def cast (e : Enforced g P) (same : ∀ σ, P σ ↔ Q σ) : Enforced g Q :=
  ⟨e.demands, fun σ _ c => (e.exact σ c).trans (same σ)⟩

def nothing : Enforced g fun _ => True := ⟨[], by simp⟩

def and (left : Enforced g P) (right : Enforced g Q) : Enforced g fun σ => P σ ∧ Q σ :=
  ⟨left.demands ++ right.demands, fun σ _ c => by
    rw [List.forall_mem_append, left.exact σ c, right.exact σ c]⟩

def all {α : Type} {P : α → Scene g → Prop} (items : List α) (each : ∀ x, Enforced g (P x)) :
    Enforced g fun σ => ∀ x ∈ items, P x σ :=
  ⟨items.flatMap fun x => (each x).demands, fun σ _ c => by
    simp only [List.forall_mem_flatMap, (each _).exact σ c]⟩

/-- **The locality lemma.** A local number is positive on every square just when its terms for the
rows of one column are not 0 in any column. -/
def everywhere {f : Scene g → Square → Nat} (l : Local g f) :
    Enforced g fun σ => ∀ s ∈ σ.p.squares, 0 < f σ s where
  demands := g.everyColumn <| (List.range g.width).map fun row =>
    (g.onBoard (0, row)).isZero.plus (l.term (0, row))
  exact σ _ c := by
    have means {tape} (v : View σ tape) (a : Place) :
        ((g.onBoard a).isZero.plus (l.term a)).eval tape ≠ 0 ↔ ∀ s, v.square a = some s → 0 < f σ s := by
      cases found : v.square a with
      | none => simp [v.eval_onBoard, found]
      | some s => simp [v.eval_onBoard, found, l.means v found, Nat.pos_iff_ne_zero]
    simp only [g.everyColumn_holds, List.forall_mem_map, means (c.view _)]
    simp only [Chart.view, Laying.from, Int.zero_add]
    refine ⟨fun all s mem => ?_, fun all x row _ s found => all s (c.onto.2 ⟨_, found⟩)⟩
    obtain ⟨a, found⟩ := c.onto.1 mem
    obtain ⟨x, row, rfl, less⟩ := c.of_square found
    exact all x row (List.mem_range.2 less) s found

def total (weights : Weights) (range : Range) :
    Enforced g fun σ => range.contains (weights.total σ.p σ.X) :=
  ⟨[.counter (weights.byKind g.kinds) range 0 0], fun σ _ c => by
    simp [Demand.Holds, c.weigh_word σ.fits]⟩

end Enforced
end Boardproof.Strip
