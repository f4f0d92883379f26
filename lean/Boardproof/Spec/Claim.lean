import Boardproof.Spec.Counting
import Boardproof.Spec.Problem
/-! What a question and its answer mean: "Questions" and "Groups" in `docs/reference/problem-files.md`. -/
namespace Boardproof

/-! ## Classes -/

/-- A map of the board. -/
structure BoardMap where
  /-- The image of each square. -/
  squares : List Square
  /-- For each kind, the kind that it becomes, and the image of each of its sites. -/
  kinds : Array (Kind × Array Nat)

def BoardMap.image (map : BoardMap) (piece : Piece) : Piece :=
  let (kind, sites) := map.kinds.getD piece.kind default
  ⟨kind, sites.getD piece.square 0⟩

/-- Maps of the board, together with every exchange of kinds that have the same label. -/
structure Group where
  maps : List BoardMap
  labels : List Nat

def Stock.identity (p : Stock) : BoardMap :=
  ⟨p.squares, p.kinds.toArray.map fun kind => (kind, Array.range (p.siteCount kind))⟩

/-- The group that leaves everything as it is. -/
def Problem.noSymmetry (p : Problem) : Group := ⟨[p.identity], p.kinds⟩

/-- The placement that has on each site what `X` has on that site's image. -/
def Placement.moved (X : Placement) (map : BoardMap) : Placement := fun piece => X (map.image piece)

/-- For each kind, its label and the sites on which it is. -/
def Problem.armies (p : Problem) (G : Group) (X : Placement) : List (Nat × List Square) :=
  p.kinds.map fun kind =>
    (G.labels.getD kind kind, (List.range (p.siteCount kind)).filter (X ⟨kind, ·⟩))

/-- `Y` is in the class of `X`: some map of `X` has the same armies, in some order. -/
def Problem.InClass (p : Problem) (G : Group) (X Y : Placement) : Prop :=
  p.Fits Y ∧ ∃ map ∈ G.maps, (p.armies G (X.moved map)).Perm (p.armies G Y)

/-- `chosen` has exactly one member of each class of the `wanted` placements. -/
structure Problem.Represents (p : Problem) (G : Group) (wanted : Placement → Prop)
    (chosen : List Placement) : Prop where
  members : ∀ X ∈ chosen, wanted X
  complete : ∀ Y, wanted Y → ∃ X ∈ chosen, p.InClass G X Y
  disjoint : chosen.Pairwise fun X X' => ∀ Y, p.InClass G X Y → ¬p.InClass G X' Y

/-! ## Questions -/

inductive Sense | max | min

def Sense.Better : Sense → Nat → Nat → Prop
  | .max, new, old => old < new
  | .min, new, old => new < old

/-- Which solutions a question is about, as its `exactly` says. -/
inductive Selection
  | all
  | exactly (measure : Measure) (value : Nat)
  | best (measure : Measure) (sense : Sense)

def Problem.Selects (p : Problem) : Selection → Placement → Prop
  | .all, X => p.Solution X
  | .exactly measure value, X => p.Solution X ∧ p.value X measure = value
  | .best measure sense, X =>
    p.Solution X ∧ ∀ Y, p.Solution Y → ¬sense.Better (p.value Y measure) (p.value X measure)

/-- Each value that occurs, in increasing order, with how often it does. -/
def tally (values : List Nat) : List (Nat × Nat) :=
  values.mergeSort.eraseDups.map fun value => (value, values.count value)

inductive HowMany | none | unique | several
  deriving DecidableEq

/-- A question, and then its answer. -/
inductive Claim
  | find (wanted : Selection) (answer : Bool)
  | best (measure : Measure) (sense : Sense) (answer : Option Nat)
  | count (wanted : Selection) (answer : Nat)
  | countBy (wanted : Selection) (measure : Measure) (answer : List (Nat × Nat))
  | classes (wanted : Selection) (group : Group) (answer : Nat)
  | classesBy (wanted : Selection) (group : Group) (measure : Measure) (answer : List (Nat × Nat))
  | classSizes (wanted : Selection) (group : Group) (answer : List (Nat × Nat))
  | unique (wanted : Selection) (group : Group) (answer : HowMany)
  -- The rest are the question `evaluate`. A stated placement is the list of its pieces.
  | value (placed : List Piece) (measure : Measure) (answer : Nat)
  | obeys (placed : List Piece) (answer : Bool)
  | triples (placed : List Piece) (lines : List (List Square)) (answer : Nat)
  | orbit (placed : List Piece) (group : Group) (answer : Nat)
  | reach (kinds : List Kind) (squares : List Square) (answer : List Nat)
  | lines (lines : List (List Square)) (squares : List Square) (answer : Nat)

def Problem.Confirms (p : Problem) : Claim → Prop
  | .find wanted answer => answer = true ↔ ∃ X, p.Selects wanted X
  | .best _ _ none => ∀ X, ¬p.Solution X
  | .best measure sense (some answer) =>
    ∃ X, p.Selects (.best measure sense) X ∧ p.value X measure = answer
  | .count wanted answer => HasCount (p.Selects wanted) answer
  | .countBy wanted measure answer =>
    answer.Pairwise (·.1 < ·.1) ∧ (∀ entry ∈ answer, 0 < entry.2) ∧
    ∀ value, HasCount (fun X => p.Selects wanted X ∧ p.value X measure = value)
      ((answer.lookup value).getD 0)
  | .classes wanted G answer =>
    ∃ chosen, p.Represents G (p.Selects wanted) chosen ∧ chosen.length = answer
  | .classesBy wanted G measure answer => ∃ chosen,
    p.Represents G (p.Selects wanted) chosen ∧ tally (chosen.map (p.value · measure)) = answer ∧
    ∀ X ∈ chosen, ∀ Y, p.InClass G X Y → p.value Y measure = p.value X measure
  | .classSizes wanted G answer => ∃ sized : List (Placement × Nat),
    p.Represents G (p.Selects wanted) (sized.map (·.1)) ∧
    (∀ entry ∈ sized, HasCount (p.InClass G entry.1) entry.2) ∧ tally (sized.map (·.2)) = answer
  | .unique wanted _ .none => ∀ X, ¬p.Selects wanted X
  | .unique wanted G .unique => ∃ X, p.Selects wanted X ∧ ∀ Y, p.Selects wanted Y → p.InClass G X Y
  | .unique wanted G .several => ∃ X Y, p.Selects wanted X ∧ p.Selects wanted Y ∧ ¬p.InClass G X Y
  | .value placed measure answer => p.value placed.contains measure = answer
  | .obeys placed answer => answer = true ↔ p.Solution placed.contains
  | .triples placed lines answer =>
    let occupied := lines.map (·.countP (· ∈ placed.flatMap p.under))
    (occupied.map fun n => n * (n - 1) * (n - 2) / 6).sum = answer
  | .orbit placed G answer => HasCount (p.InClass G placed.contains) answer
  | .reach kinds squares answer =>
    ((pieces kinds squares).map (p.reach · |>.length)).mergeSort.eraseDups = answer
  | .lines lines squares answer => lines.countP (·.all (· ∈ squares)) = answer

end Boardproof
