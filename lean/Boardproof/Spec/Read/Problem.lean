import Boardproof.Spec.Problem
import Boardproof.Spec.Read.Board
/-! Reading a problem: its kinds, conditions, measures and rules. -/
namespace Boardproof

structure KindDescription where
  name : String
  moves : Moves
  blocks : Bool
  weight : Nat

/-- What the words of a problem and of its questions refer to. -/
structure Setting extends Layout where
  descriptions : List KindDescription
  shareSquares : Bool
  barred : List Square
  /-- The squares that have a stated weight. -/
  weights : List (Square × Nat)
  conditions : Json
  givens : List Piece := []

/-- A bare name stands for a table that has that name under `key`. -/
def Json.named (json : Json) (key : String) : Read (String × Json) := do
  let json := if json matches .text _ then .table [(key, json)] else json
  return (← (← json.get key).toText, json)

def rangeKeys : List String := ["exactly", "at-least", "at-most", "modulo"]

def readRange (json : Json) (default : Option Range := none) : Read Range := do
  match ← rangeKeys.mapM fun key => (json.get? key).mapM (·.toNat), default with
  | [none, none, none, none], some range => pure range
  | [none, none, none, _], _ => reject "a range is missing"
  | [some n, none, none, modulo], _ => pure ⟨n, n, modulo⟩
  | [none, least, most, modulo], _ => pure ⟨least.getD 0, most, modulo⟩
  | _, _ => reject "give exactly, or one or both of at-least and at-most"

def Board.readKindDescription (b : Board) (json : Json) : Read KindDescription := do
  let (name, json) ← json.named "name"
  json.only ["name", "moves", "blocks", "weight"]
  let moves ← b.readMoves (json.getD "moves" (.text name))
  let blocks ← (json.getD "blocks" (.bool false)).toBool
  return ⟨name, moves, blocks, ← (json.getD "weight" (.int 1)).toNat⟩

namespace Setting
variable (c : Setting)

def kinds : List Kind := List.range c.descriptions.length

def readKind (json : Json) : Read Kind := do
  let name ← json.toText
  (c.descriptions.findIdx? (·.name == name)).elim (reject s!"there is no kind \"{name}\"") pure

def readKinds : Json → Read (List Kind)
  | .text "all" => pure c.kinds
  | .list names => do let listed ← names.mapM c.readKind; return c.kinds.filter (· ∈ listed)
  | name => ([·]) <$> c.readKind name

/-- The key `of`. -/
def kindsOf (json : Json) : Read (List Kind) := c.readKinds (json.getD "of" (.text "all"))

/-- The key `of` in a rule that can treat several sets of kinds apart. -/
def kindSetsOf (json : Json) : Read (List (List Kind)) :=
  match json.getD "of" (.text "all") with
  | .text "each" => pure (c.kinds.map ([·]))
  | .list items => if items.any (· matches .list _) then items.mapM c.readKinds else one
  | _ => one
where one := ([·]) <$> c.kindsOf json

/-- The key `in`. -/
def areaOf (json : Json) : Naming (List Square) := c.select (json.getD "in" (.text "all"))

/-- A table from each kind's name to its squares. -/
def readPlacement (json : Json) : Read (List Piece) := do
  let placed ← (← json.toEntries).flatMapM fun (name, cells) =>
    return pieces [← c.readKind (.text name)] (← cells.toList c.readSquare)
  ensure placed.Nodup "a square is listed twice"
  return placed

/-- `depth` only stops a condition that is defined in terms of itself. -/
def readCondition (json : Json) : (depth : Nat := deepest) → Naming Condition
  | 0 => reject "a condition is circular"
  | depth + 1 => do
    if let .text name := json then return ← readCondition (← c.conditions.get name) depth
    let tests := (← json.toEntries).filter (·.1 ∉ "of" :: rangeKeys)
    let [(test, value)] := tests | unsupported "a condition that has not exactly one test"
    let range ← readRange json (some { least := 1 })
    let bare : Read Unit := json.only [test]
    let ranged : Read Unit := json.only (test :: rangeKeys)
    let parts := do (← value.toList pure).mapM (readCondition · depth)
    match test with
    | "holds" => bare; return .holds (← c.readKinds value)
    | "in" => bare; return .among (← c.select value)
    | "attacked-by" => ranged; return .attackedBy (← c.readKinds value) range
    | "attacks" => ranged; return .attacks (← c.readKinds value) range
    | "attacks-square" =>
      return .attacksSquare (← c.kindsOf json) (← readCondition value depth) range
    | "on-line" => return .onLine (← c.family value) (← c.kindsOf json) range
    | "any" => bare; return .any (← parts)
    | "all" => bare; return .all (← parts)
    | "not" => bare; return .not (← readCondition value depth)
    | _ => unsupported s!"the condition \"{test}\""

def weight (piece : Piece) : Nat :=
  c.descriptions[piece.kind]?.elim 0 (·.weight) * (c.weights.lookup piece.square).getD 1

def readWord : Json → Read (List Kind)
  | .text letters => letters.toList.mapM fun letter => c.readKind (.text letter.toString)
  | names => names.toList c.readKind

/-- `rules` are those that have been read so far. -/
def readMeasure (rules : List Rule) (json : Json) : Naming Measure := do
  let (name, json) ← json.named "measure"
  let keys (keys : List String) : Read Unit := json.only ("measure" :: keys)
  let kinds ← c.kindsOf json
  let area ← c.areaOf json
  match name with
  | "pieces" => keys ["of", "in"]; return .pieces kinds area
  | "weight" => keys ["of", "in"]; return .weight ((pieces kinds area).map fun q => (q, c.weight q))
  | "colours" => keys ["of"]; return .colours kinds
  | "unattacked" => keys ["in"]; return .unattacked area
  | "squares" => keys ["where", "in"]; return .squares (← c.readCondition (← json.get "where")) area
  | "army" =>
    keys ["of"]
    let kind :: others := kinds | reject "an army needs a kind"
    let equal : Rule → Bool | .equalArmies equal => kinds.all (· ∈ equal) | _ => false
    unless others.isEmpty || rules.any equal do
      unsupported "an army with no one rule to keep it equal"
    return .army kind others
  | "lines-holding" =>
    keys ("per" :: "of" :: rangeKeys)
    return .linesHolding (← c.family (← json.get "per")) kinds
      (← readRange json (some { least := 1 }))
  | "readings" =>
    keys ["words", "per"]
    ensure (!c.shareSquares && c.wrap == .none) "readings need one piece a square, and no wrap"
    let words ← (← json.get "words").toList c.readWord
    return .readings words (← c.family (json.getD "per" (.text "line")))
  | _ => unsupported s!"the measure \"{name}\""

/-- The rules that one rule of a problem file stands for. `earlier` are those before it. -/
def readRule (earlier : List Rule) (json : Json) : Naming (List Rule) := do
  let (name, json) ← json.named "rule"
  let keys (keys : List String) : Read Unit := json.only ("rule" :: keys)
  let area ← c.areaOf json
  let sets ← c.kindSetsOf json
  let each (members : List (List Square)) (range : Range) (left : List Piece := []) :=
    sets.flatMap fun kinds => members.map fun m =>
      Rule.count ((pieces kinds m).removeAll left) range
  match name with
  | "non-attacking" =>
    keys ["of", "among"]
    let among : Among ← match json.getD "among" (.text "all") with
      | .text "all" => pure .all
      | .text "within" => pure .within
      | .text "between" => pure .between
      | _ => unsupported "this value of among"
    return [.nonAttacking (← c.kindsOf json) among]
  | "dominating" | "total-dominating" =>
    keys ["of", "in"]; return sets.map (.dominating (name == "total-dominating") · area)
  | "irredundant" => keys ["of", "in"]; return sets.map (.irredundant false · area)
  | "minimal-dominating" | "minimal-total-dominating" =>
    keys ["of", "in"]
    -- A piece can be taken away just when all that it covers is covered twice, if no line opens.
    let total := name == "minimal-total-dominating"
    for kinds in sets do
      let chosen := kinds.filterMap (c.descriptions[·]?)
      ensure (!chosen.any (·.blocks) || chosen.all (·.moves.rides.isEmpty)) "these pieces block"
    return sets.flatMap fun kinds => [.dominating total kinds area, .irredundant total kinds area]
  | "count" =>
    keys (["of", "in", "per", "givens"] ++ rangeKeys)
    let members ← (json.get? "per").elim (pure [area]) (c.family ·)
    let left := if ← (json.getD "givens" (.bool true)).toBool then [] else c.givens
    return each (members.map (·.filter (· ∈ area))) (← readRange json) left
  | "filled" =>
    keys ["of", "in"]
    let kinds ← c.kindsOf json
    return (area.removeAll c.barred).map fun s => .count (pieces kinds [s]) { least := 1 }
  | "no-three-in-line" =>
    keys ["of"]
    ensure (!c.shareSquares) "no-three-in-line needs one piece a square"
    return each (← c.anySlope 3) { most := some 2 }
  | "clues" =>
    keys ["of", "beside", "clues"]
    let ⟨leaps, []⟩ ← c.readMoves (json.getD "beside" (.text "wazir"))
      | reject "clues need a leaper"
    (← json.get "clues").toList fun clue => do
      clue.only ("at" :: rangeKeys)
      let cell ← (← clue.get "at").toInts
      ensure (c.contains cell) "a clue is off the board"
      return Rule.count (pieces (← c.kindsOf json) (c.leapsFrom cell leaps).eraseDups)
        (← readRange clue)
  | "equal-armies" => keys ["of"]; return [.equalArmies (← c.kindsOf json)]
  | "attacks" =>
    keys ("of" :: "targets" :: rangeKeys)
    let targets ← c.readKinds (json.getD "targets" (.text "all"))
    return [.attacks (← c.kindsOf json) targets (← readRange json)]
  | "every-square" =>
    keys ["is", "in"]; return [.everySquare (← c.readCondition (← json.get "is")) area]
  | "measure" =>
    keys ("measure" :: rangeKeys)
    return [.measure (← c.readMeasure earlier (← json.get "measure")) (← readRange json)]
  | _ => unsupported s!"the rule \"{name}\""

def problem (rules : List Rule) : Problem :=
  let routes := c.descriptions.toArray.map fun kind =>
    Thunk.mk fun _ => c.squares.toArray.map (c.routes kind.moves.leaps kind.moves.rides)
  { c with
    kindCount := c.descriptions.length
    squareCount := c.coordinates.size
    routes := fun piece => routes[piece.kind]?.elim [] (·.get.getD piece.square [])
    blockers := c.kinds.filter (c.descriptions[·]?.any (·.blocks))
    rules }

end Setting

def readSetting (json : Json) : Naming Setting := do
  json.only ["board", "pieces", "rules", "conditions", "share-squares"]
  let about ← json.get "board"
  about.only ["size", "hex", "triangle", "graph", "wrap", "walls", "barred", "regions", "givens",
    "weights"]
  let frame ← readFrame about
  let walls ← (about.getD "walls" (.list [])).toList (·.toInts)
  ensure (walls.all frame.contains) "a wall is off the board"
  let board := frame.withWalls walls
  let regions ← (← (about.getD "regions" (.table [])).toEntries).mapM fun (name, selector) =>
    return (name, ← Layout.select { board with } selector)
  let layout : Layout := { board with regions }
  let descriptions ← (← json.get "pieces").toList board.readKindDescription
  ensure ("all" :: "each" :: descriptions.map (·.name)).Nodup "a kind's name is taken"
  let weights ← (← (about.getD "weights" (.list [])).toList pure).flatMapM fun entry => do
    entry.only ["weight", "in"]
    let weight ← (← entry.get "weight").toNat
    return (← layout.select (← entry.get "in")).map (·, weight)
  ensure (weights.map (·.1)).Nodup "a square has two weights"
  let c : Setting := { layout with
    descriptions, weights
    shareSquares := ← (json.getD "share-squares" (.bool false)).toBool
    barred := ← layout.select (about.getD "barred" (.list []))
    conditions := json.getD "conditions" (.table []) }
  for (_, condition) in ← c.conditions.toEntries do discard (c.readCondition condition)
  return { c with givens := ← c.readPlacement (about.getD "givens" (.table [])) }

def readProblem (json : Json) : Naming (Setting × Problem) := do
  let c ← readSetting json
  let rules ← (← (← json.get "rules").toList pure).foldlM (init := []) fun earlier rule =>
    (earlier ++ ·) <$> c.readRule earlier rule
  return (c, c.problem rules)

end Boardproof
