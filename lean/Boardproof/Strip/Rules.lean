import Boardproof.Spec.Strip
import Boardproof.Strip.Covered
import Boardproof.Strip.Riders
/-! # The conditions and rules as demands on a word -/
namespace Boardproof.Strip

theorem count_eq_sum {X : Placement} {kinds : List Kind} {squares : List Square} :
    X.count kinds squares = (squares.map fun s => X.count kinds [s]).sum := by
  simp [Placement.count, countP_eq_sum, pieces, sum_flatMap]

namespace Local
variable {g : Geometry}

def count (kinds : List Kind) : Local g fun σ s => σ.X.count kinds [s] :=
  (sum kinds piece).cast fun σ s => by simp [Placement.count, countP_eq_sum, sum_pieces]

variable [g.Short]

def neighbourhood (closed : Bool) (kinds : List Kind) (weight : Kind → Nat) :
    Local g fun σ s => ((σ.p.neighbourhood σ.X closed kinds s).map (weight ·.kind)).sum :=
  (sum kinds fun k => ((const (weight k)).mul (piece k)).overSources k closed).cast fun σ s => by
    simp only [Problem.neighbourhood, Problem.present, sum_filter, sum_pieces]
    exact sum_congr fun _ _ => sum_congr fun _ _ => by ac_rfl

def attackers (kinds : List Kind) : Local g fun σ s => σ.p.attackers σ.X kinds s :=
  (neighbourhood false kinds fun _ => 1).cast fun σ s => by
    simp [Problem.attackers, Problem.neighbourhood, countP_eq_sum, sum_filter]

def coverers (total : Bool) (kinds : List Kind) :
    Local g fun σ s => σ.p.coverers σ.X total kinds s :=
  (((const (!total).toNat).mul (count kinds)).add (attackers kinds)).cast fun σ s => by
    cases total <;> simp [Problem.coverers]

/-- How many of the targets a piece of this kind would attack. -/
def attacked (targets : List Kind) (k : Kind) :
    Local g fun σ s => σ.X.count targets (σ.p.attacked σ.X ⟨k, s⟩) :=
  ((count targets).overTargets k).cast fun _ _ => count_eq_sum.symm

/-- A piece of one of these kinds is on the square, and passes its kind's test. -/
def anyPiece {test : Kind → Scene g → Square → Bool} (kinds : List Kind) (each : ∀ k, Test g (test k)) :
    Test g fun σ s => (pieces kinds [s]).any fun q => σ.X q && test q.kind σ q.square :=
  (sum kinds fun k => (piece k).mul (each k)).isPositive.cast fun σ s => by
    simp only [any_eq_sum, sum_pieces, toNat_and, List.map, List.sum_singleton]

def condition : (c : Condition) → Read (Test g fun σ s => σ.p.meets σ.X s c)
  | .holds kinds =>
    pure <| (count kinds).isPositive.cast fun σ s => by simp only [Problem.meets, σ.plain.count]
  | .attackedBy kinds range =>
    pure <| ((attackers kinds).within range).cast fun σ s => by simp only [Problem.meets]
  | .count (.neighbourhood closed kinds weight) range =>
    pure <| ((neighbourhood closed kinds weight).within range).cast fun σ s => by
      simp only [Problem.meets, Problem.number]
  | .attacks targets range =>
    pure <| (anyPiece (List.range g.kinds) fun k => (attacked targets k).within range).cast
      fun σ s => by simp only [Problem.meets, σ.plain.pieceKinds]
  | .attacksSquare kinds inner range => do
    let inner ← condition inner
    pure <| (anyPiece kinds fun k => (inner.overTargets k).within range).cast fun σ s => by
      simp only [Problem.meets, countP_eq_sum]
  | .not inner => do
    pure <| (← condition inner).isZero.cast fun σ s => by
      simp only [Problem.meets]; cases σ.p.meets σ.X s inner <;> rfl
  | .any [] => pure <| (const 0).cast fun σ s => by simp [Problem.meets]
  | .all [] => pure <| (const 1).cast fun σ s => by simp [Problem.meets]
  | .any (first :: rest) => do
    pure <| ((← condition first).add (← condition (.any rest))).isPositive.cast fun σ s => by
      congr 1
      rw [Bool.eq_iff_iff]
      simp [Problem.meets, Nat.add_pos_iff_pos_or_pos]
  | .all (first :: rest) => do
    pure <| ((← condition first).mul (← condition (.all rest))).cast fun σ s => by
      simp only [Problem.meets, List.map_cons, List.all_cons, id, toNat_and]
  | _ => unsupported "this condition in a formula"

end Local

/-- A measure as the weights of kinds. -/
def weightsOf (g : Geometry) : (measure : Measure) → Read { weights : Weights //
    ∀ p X, g.Plain p → p.value X (measure.spread p.squares) = weights.total p X }
  | .pieces kinds _ _ => pure ⟨kinds.map (·, 1), fun p X plain => by
    simp [Measure.spread, Problem.value, plain.count, Placement.count, countP_eq_sum, sum_pieces,
      Weights.total, Function.comp_def]⟩
  | .weight weights => pure ⟨weights.map fun entry => (entry.1.kind, entry.2), fun p X _ => by
    simp only [Measure.spread, Problem.value, sum_filter, sum_flatMap, Weights.total, List.map_map,
      Function.comp_def, ← sum_mul]
    rw [sum_swap]
    simp only [Nat.mul_comm]⟩
  | _ => unsupported "this measure in a formula"

namespace Enforced
variable {g : Geometry}

theorem mem_present {p : Problem} {X : Placement} {kinds : List Kind} {P : Piece → Prop} :
    (∀ q ∈ p.present X kinds, P q) ↔ ∀ k ∈ kinds, ∀ s ∈ p.squares, X ⟨k, s⟩ → P ⟨k, s⟩ := by
  simp only [Problem.present, List.mem_filter, mem_pieces]
  exact ⟨fun all k kind s square here => all _ ⟨⟨kind, square⟩, here⟩,
    fun all q ⟨⟨kind, square⟩, here⟩ => all _ kind _ square here⟩

/-- For each piece of these kinds, its kind's number is positive. -/
def everyPiece {f : Kind → Scene g → Square → Nat} (kinds : List Kind) (each : ∀ k, Local g (f k)) :
    Enforced g fun σ => ∀ q ∈ σ.p.present σ.X kinds, 0 < f q.kind σ q.square :=
  (all kinds fun k => everywhere ((Local.piece k).isZero.add (each k))).cast fun σ => by
    simp [mem_present, Nat.add_pos_iff_pos_or_pos, Decidable.imp_iff_not_or (a := σ.X _ = true)]

def nonAttacking (kinds : List Kind) (among : Among) :
    Enforced g fun σ => σ.p.Obeys σ.X (.nonAttacking kinds among) :=
  (all kinds fun k => all (kinds.filter (among.pairs k)) (spared k)).cast fun σ => by
    simp only [Problem.Obeys, mem_present, List.mem_filter]
    exact ⟨fun all k kind s square here j other t target there paired =>
        all k kind j ⟨other, paired⟩ s square here t target there,
      fun all k kind j ⟨other, paired⟩ s square here t target there =>
        all k kind s square here j other t target there paired⟩

def irredundant [g.Short] (total : Bool) (kinds : List Kind) :
    Enforced g fun σ => σ.p.Obeys σ.X (.irredundant total kinds σ.p.squares) :=
  let alone := (Local.coverers (g := g) total kinds).within { most := some 1 }
  (everyPiece kinds fun k => (alone.overTargets k).add ((Local.const (!total).toNat).mul alone)).cast
    fun σ => forall₂_congr fun ⟨k, s⟩ mem => by
      have own : s ∈ σ.p.squares := (mem_pieces.1 (List.mem_filter.1 mem).1).2
      have inside (t) := σ.plain.inside ⟨k, s⟩ t own
      simp only [Nat.add_pos_iff_pos_or_pos, ← countP_eq_sum, ← toNat_and, toNat_pos, List.countP_pos_iff,
        σ.plain.attacked, σ.plain.attacks_iff]
      simp [Range.contains]
      grind

def requireShort (g : Geometry) : Read (Confirmed g.Short) := do
  let ⟨short⟩ ← covered (g.endless = []) "this rule in a formula, with a piece that rides along the strip"
  return ⟨⟨short⟩⟩

def rule : (r : Rule) → Read (Enforced g fun σ => σ.p.Obeys σ.X (r.spread σ.p.squares))
  | .nonAttacking kinds among => pure (nonAttacking kinds among)
  | .dominating false kinds _ => pure (dominating kinds)
  | .dominating true kinds _ => do
    let ⟨_⟩ ← requireShort g
    pure (everywhere (.coverers true kinds))
  | .irredundant total kinds _ => do
    let ⟨_⟩ ← requireShort g
    pure (irredundant total kinds)
  | .attacks kinds targets range => do
    let ⟨_⟩ ← requireShort g
    pure <| (everyPiece kinds fun k => (Local.attacked targets k).within range).cast fun σ => by
      simp only [toNat_pos, Rule.spread, Problem.Obeys]
  | .everySquare condition _ => do
    let ⟨_⟩ ← requireShort g
    pure <| (everywhere (← Local.condition condition)).cast fun σ => by
      simp only [toNat_pos, Rule.spread, Problem.Obeys]
  | .count counted range =>
    pure <| (total (counted.map (·.kind, 1)) range).cast fun σ => by
      simp [Rule.spread, Problem.Obeys, countP_eq_sum, sum_pieces, Weights.total, Function.comp_def]
  | .measure measure range => do
    let ⟨weights, value⟩ ← weightsOf g measure
    pure <| (total weights range).cast fun σ => by
      simp only [Rule.spread, Problem.Obeys, value _ _ σ.plain]
  | _ => unsupported "this rule in a formula"

def rules : (all : List Rule) →
    Read (Enforced g fun σ => ∀ r ∈ all, σ.p.Obeys σ.X (r.spread σ.p.squares))
  | [] => pure (nothing.cast (by simp))
  | first :: rest => return ((← rule first).and (← rules rest)).cast (by simp)

def uncrowded : Enforced g fun σ => σ.p.Uncrowded σ.X :=
  let rivals := if g.shareSquares then (List.range g.kinds).map ([·]) else [List.range g.kinds]
  (all rivals fun kinds => everywhere ((Local.count kinds).within { most := some 1 })).cast
    fun σ => by
      have same : σ.p.rivals = rivals := by
        rw [Problem.rivals, Stock.kinds, σ.plain.kindCount, σ.plain.shareSquares]
      have none (kinds : List Kind) : kinds.filter σ.p.isRoute = [] := by
        simp [Problem.isRoute, σ.plain.routes]
      have every (kinds : List Kind) : kinds.filter (!σ.p.isRoute ·) = kinds := by
        simp [Problem.isRoute, σ.plain.routes]
      simp [Problem.Uncrowded, same, Problem.occupants, none, every, σ.plain.count, Range.contains]

end Enforced

theorem Geometry.Plain.solution_iff {g : Geometry} {p : Problem} (plain : g.Plain p) {X : Placement} :
    p.Solution X ↔ p.Fits X ∧ p.Uncrowded X ∧ ∀ r ∈ p.rules, p.Obeys X r :=
  ⟨fun h => ⟨h.fits, h.uncrowded, h.rules⟩, fun ⟨fits, uncrowded, rules⟩ => {
    fits, uncrowded, rules
    givens := by simp [plain.givens]
    barred := by simp [plain.inArea, plain.barred, pieces]
    routes := by simp [plain.routes]
    maximal := by simp [plain.maximal, Stock.everywhere] }⟩

end Boardproof.Strip
