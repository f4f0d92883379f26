import Boardproof.Spec.Connected
import Boardproof.Spec.Sites
/-!
What a problem means: "Rules", "Conditions" and "Measures" in `docs/reference/problem-files.md`.

Names, selectors and families have become lists by now. `Read/` says how, and which of a problem
file's rules stand for several of those here.
-/
namespace Boardproof

/-- Bounds on a number, or with a `modulo` on its remainder. -/
structure Range where
  least : Nat := 0
  most : Option Nat := none
  modulo : Option Nat := none

def Range.contains (range : Range) (n : Nat) : Bool :=
  let n := n % range.modulo.getD 0  -- `n % 0` is `n`
  range.least ≤ n && range.most.all (n ≤ ·)

/-- The same for a number that may be negative. -/
structure SignedRange where
  least : Option Int
  most : Option Int
  modulo : Option Nat

def SignedRange.contains (range : SignedRange) (n : Int) : Bool :=
  let n := n % (range.modulo.getD 0 : Nat)
  range.least.all (· ≤ n) && range.most.all (n ≤ ·)

mutual
inductive Condition
  | holds (kinds : List Kind)
  | among (squares : List Square)
  | attackedBy (kinds : List Kind) (range : Range)
  | attacks (targets : List Kind) (range : Range)
  | attacksSquare (kinds : List Kind) (condition : Condition) (range : Range)
  | onLine (lines : List (List Square)) (kinds : List Kind) (range : Range) (lying := Lying.partly)
  | count (count : Count) (range : Range)
  | difference (count minus : Count) (range : SignedRange)
  | any (conditions : List Condition)
  | all (conditions : List Condition)
  | not (condition : Condition)

/-- A number that each square has. -/
inductive Count
  | neighbourhood (closed : Bool) (kinds : List Kind) (weight : Kind → Nat)
  | neighbours (beside : Square → List Square) (condition : Condition)
end

inductive Measure
  | pieces (kinds : List Kind) (squares : List Square) (lying := Lying.partly)
  | weight (weights : List (Piece × Nat))
  /-- The pieces of one kind, which the rule `equalArmies` makes those of each other kind. -/
  | army (kind : Kind) (others : List Kind)
  | colours (kinds : List Kind)
  | unattacked (squares : List Square)
  | squares (condition : Condition) (squares : List Square)
  | linesHolding (lines : List (List Square)) (kinds : List Kind) (range : Range)
    (lying := Lying.partly)
  | readings (words : List (List Kind)) (lines : List (List Square))

inductive Among | all | within | between

def Among.pairs : Among → Kind → Kind → Bool
  | .all, _, _ => true
  | .within, k, j => k == j
  | .between, k, j => k != j

inductive Rule
  | nonAttacking (kinds : List Kind) (among : Among)
  | dominating (total : Bool) (kinds : List Kind) (squares : List Square)
  | irredundant (total : Bool) (kinds : List Kind) (squares : List Square)
  | connected (kinds : List Kind)
  | count (counted : List Piece) (range : Range)
  | equalArmies (kinds : List Kind)
  | attacks (kinds targets : List Kind) (range : Range)
  | everySquare (condition : Condition) (squares : List Square)
  | measure (measure : Measure) (range : Range)
  | linear (terms : List (Int × Measure)) (range : SignedRange)
  | distinctAttackers (kinds : List Kind) (squares : List Square) (onlyEmpty closed : Bool)
  /-- Each pair of squares comes with its vector, or its distance. -/
  | distinctPairs (kinds : List Kind) (pairs : List ((Square × Square) × List Int))

structure Route where
  kind : Kind
  closed : Bool
  /-- It must visit every square that is not barred. -/
  tour : Bool
  ends : List Square

structure Problem extends Stock where
  /-- Where each piece reaches on the empty board. -/
  ways : Piece → List Way
  blockers : List Kind
  shareSquares : Bool
  barred : List Square
  givens : List Piece
  rules : List Rule
  routes : List Route := []
  /-- The kinds of the rule `maximal`. -/
  maximal : List Kind := []

namespace Problem
variable (p : Problem) (X : Placement)

/-- The pieces of these kinds that are on the board. -/
def present (kinds : List Kind) : List Piece := (pieces kinds p.squares).filter X

/-! ## Attacks -/

/-- The piece has a way to the square on which no blocking piece stands. -/
def attacks (piece : Piece) (square : Square) : Bool :=
  (p.ways piece).any fun way => way.target == square && !(pieces p.blockers way.passed).any X

/-- The squares that the piece attacks on the empty board, each once. -/
def reach (piece : Piece) : List Square := ((p.ways piece).map (·.target)).eraseDups

def attacked (piece : Piece) : List Square := (p.reach piece).filter (p.attacks X piece)

/-- How many pieces of these kinds attack the square. -/
def attackers (kinds : List Kind) (square : Square) : Nat :=
  (p.present X kinds).countP (p.attacks X · square)

/-- How many pieces of these kinds attack the square or, unless `total`, occupy it. -/
def coverers (total : Bool) (kinds : List Kind) (square : Square) : Nat :=
  (if total then 0 else X.count kinds [square]) + p.attackers X kinds square

/-- The pieces of these kinds that attack the square or, if `closed`, stand on it. -/
def neighbourhood (closed : Bool) (kinds : List Kind) (square : Square) : List Piece :=
  (p.present X kinds).filter fun piece =>
    closed && piece.square == square || p.attacks X piece square

/-! ## Conditions, measures and rules -/

mutual
def meets (square : Square) : Condition → Bool
  | .holds kinds => 0 < p.count X kinds [square]
  | .among squares => square ∈ squares
  | .attackedBy kinds range => range.contains (p.attackers X kinds square)
  | .attacks targets range => (pieces p.pieceKinds [square]).any fun piece =>
    X piece && range.contains (X.count targets (p.attacked X piece))
  | .attacksSquare kinds condition range => (pieces kinds [square]).any fun piece =>
    X piece && range.contains ((p.attacked X piece).countP (meets · condition))
  | .onLine lines kinds range lying => lines.any fun line =>
    square ∈ line && range.contains (p.count X kinds line lying)
  | .count count range => range.contains (number square count)
  | .difference count minus range => range.contains (number square count - number square minus)
  | .any conditions => (conditions.map (meets square)).any id
  | .all conditions => (conditions.map (meets square)).all id
  | .not condition => !meets square condition

def number (square : Square) : Count → Nat
  | .neighbourhood closed kinds weight =>
    ((p.neighbourhood X closed kinds square).map (weight ·.kind)).sum
  | .neighbours beside condition => (beside square).countP (meets · condition)
end

/-- The kinds that stand along a line, with its empty squares skipped. -/
def reading (line : List Square) : List Kind := ((pieces p.kinds line).filter X).map (·.kind)

/-- How many of this kind are placed. -/
def size (kind : Kind) : Nat := (p.everywhere [kind]).countP X

def value : Measure → Nat
  | .pieces kinds squares lying => p.count X kinds squares lying
  | .weight weights => ((weights.filter (X ·.1)).map (·.2)).sum
  | .army kind _ => p.size X kind
  | .colours kinds => kinds.countP (0 < p.size X ·)
  | .unattacked squares =>
    squares.countP fun s => p.count X p.kinds [s] == 0 && p.coverers X false p.pieceKinds s == 0
  | .squares condition squares => squares.countP (p.meets X · condition)
  | .linesHolding lines kinds range lying =>
    lines.countP fun line => range.contains (p.count X kinds line lying)
  | .readings words lines => (lines ++ lines.map (·.reverse)).countP (p.reading X · ∈ words)

def Obeys : Rule → Prop
  | .nonAttacking kinds among =>
    let present := p.present X kinds
    ∀ a ∈ present, ∀ b ∈ present, among.pairs a.kind b.kind → p.attacks X a b.square = false
  | .dominating total kinds squares => ∀ s ∈ squares, 0 < p.coverers X total kinds s
  -- Each piece covers a square that has no second piece to cover it.
  | .irredundant total kinds squares => ∀ piece ∈ p.present X kinds, ∃ s ∈ squares,
    (p.attacks X piece s ∨ total = false ∧ s = piece.square) ∧ p.coverers X total kinds s < 2
  | .connected kinds => p.present X kinds ≠ [] ∧
    Connected (· ∈ p.present X kinds) fun a b => p.attacks X a b.square
  | .count counted range => range.contains (counted.countP X)
  | .equalArmies kinds => ∀ k ∈ kinds, ∀ j ∈ kinds, p.size X k = p.size X j
  | .attacks kinds targets range =>
    ∀ piece ∈ p.present X kinds, range.contains (X.count targets (p.attacked X piece))
  | .everySquare condition squares => ∀ s ∈ squares, p.meets X s condition
  | .measure measure range => range.contains (p.value X measure)
  | .linear terms range =>
    range.contains (terms.map fun (times, measure) => times * (p.value X measure : Int)).sum
  | .distinctAttackers kinds squares onlyEmpty closed =>
    let compared := squares.filter fun s => !onlyEmpty || X.count kinds [s] == 0
    (compared.map (p.neighbourhood X closed kinds)).Nodup
  | .distinctPairs kinds pairs =>
    let held := pairs.filter fun ((s, t), _) => 0 < X.count kinds [s] && 0 < X.count kinds [t]
    (held.map (·.2)).Nodup

/-! ## Routes -/

def unbarred : List Square := p.squares.filter (· ∉ p.barred)

/-- How many of the route's moves are at the square. -/
def degree (route : Route) (square : Square) : Nat := p.count X [route.kind] [square]

/-- The moves make one loop or one path. -/
structure Draws (route : Route) : Prop where
  moves : 0 < p.size X route.kind
  unbranched : ∀ s ∈ p.unbarred, p.degree X route s ≤ 2
  ends : p.unbarred.countP (p.degree X route · == 1) = if route.closed then 0 else 2
  givenEnds : ∀ s ∈ route.ends, p.degree X route s = 1
  tour : route.tour → ∀ s ∈ p.unbarred, 0 < p.degree X route s
  connected : Connected (· ∈ p.unbarred.filter (0 < p.degree X route ·))
    fun s t => [s, t] ∈ ((p.everywhere [route.kind]).filter X).map p.under

/-- A lone square has one open tour, which has no move. -/
def isLone (route : Route) : Bool := route.tour && !route.closed && p.unbarred.length == 1

/-! ## Solutions -/

def isRoute (kind : Kind) : Bool := p.routes.any (·.kind == kind)

/-- How many pieces, tiles and routes of these kinds are on the square. -/
def occupants (kinds : List Kind) (square : Square) : Nat :=
  p.count X (kinds.filter (!p.isRoute ·)) [square] +
    (kinds.filter p.isRoute).countP fun kind => 0 < p.count X [kind] [square]

/-- The sets of kinds that cannot share a square. -/
def rivals : List (List Kind) := if p.shareSquares then p.kinds.map ([·]) else [p.kinds]

def Uncrowded : Prop := ∀ kinds ∈ p.rivals, ∀ s ∈ p.squares, p.occupants X kinds s ≤ 1

/-- All that is asked of a solution, but for the rule `maximal`. -/
structure Lawful : Prop where
  fits : p.Fits X
  uncrowded : p.Uncrowded X
  givens : ∀ piece ∈ p.givens, X piece
  barred : ∀ piece ∈ p.inArea p.kinds p.barred, X piece = false
  routes : ∀ route ∈ p.routes, p.isLone route ∨ p.Draws X route
  rules : ∀ rule ∈ p.rules, p.Obeys X rule

structure Solution : Prop extends p.Lawful X where
  maximal : ∀ piece ∈ p.everywhere p.maximal, X piece ∨ ¬p.Lawful fun q => q == piece || X q

end Problem
end Boardproof
