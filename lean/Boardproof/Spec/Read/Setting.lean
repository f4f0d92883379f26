import Boardproof.Spec.Read.Kinds
/-! Reading what the rules are written in: sets of kinds, placements, conditions and measures. -/
namespace Boardproof

/-- What the words of a problem and of its questions refer to. -/
structure Setting extends Layout where
  descriptions : List KindDescription
  stock : Stock
  shareSquares : Bool
  barred : List Square
  /-- The squares that have a stated weight. -/
  weights : List (Square × Nat)
  conditions : Json
  givens : List Piece := []

def rangeKeys : List String := ["exactly", "at-least", "at-most", "modulo"]

def readSignedRange (json : Json) : Read SignedRange := do
  let modulo ← (json.get? "modulo").mapM (·.toNat 2)
  let bound (key : String) : Read (Option Int) := (json.get? key).mapM (·.toInt)
  match ← bound "exactly", ← bound "at-least", ← bound "at-most" with
  | none, none, none => reject "a range is missing"
  | some n, none, none => pure ⟨n, n, modulo⟩
  | none, least, most => pure ⟨least, most, modulo⟩
  | _, _, _ => reject "give exactly, or one or both of at-least and at-most"

def readRange (json : Json) : Read Range := do
  let ⟨least, most, modulo⟩ ← readSignedRange json
  ensure (least.all (0 ≤ ·) && most.all (0 ≤ ·)) "this range cannot be negative"
  return ⟨(least.getD 0).toNat, most.map (·.toNat), modulo⟩

/-- A range whose default is `at-least = 1`. -/
def readRangeOrSome (json : Json) : Read Range :=
  if rangeKeys.any json.has then readRange json else pure { least := 1 }

def readClosed : Json → Read Bool
  | .text "closed" => pure true
  | .text "open" => pure false
  | _ => unsupported "this neighbourhood"

namespace Setting
variable (c : Setting)

def kinds : List Kind := c.stock.kinds

def kindsWhere (test : KindDescription → Bool) : List Kind :=
  c.kinds.filter (c.descriptions[·]?.any test)

def routeKinds : List Kind := c.kindsWhere (·.route.isSome)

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

def onlyPieces (kinds : List Kind) : Read (List Kind) := do
  ensure (kinds.all c.stock.isPiece) "this is about pieces, and not tiles or routes"
  return kinds

/-- The key `of`, where only pieces are meant. -/
def piecesOf (json : Json) : Read (List Kind) := c.kindsOf json >>= c.onlyPieces

def readPieces (json : Json) : Read (List Kind) := c.readKinds json >>= c.onlyPieces

/-- The routes among the kinds `of`. -/
def routesOf (json : Json) : Read (List Kind) := do
  let routes := (← c.kindsOf json).filter (· ∈ c.routeKinds)
  ensure (!routes.isEmpty) "only a route has moves to count"
  return routes

/-- The key `in`. -/
def areaOf (json : Json) : Naming (List Square) := c.select (json.getD "in" (.text "all"))

/-- The key `lying`, which must be given if tiles or moves of these kinds are counted in an area. -/
def lyingOf (json : Json) (kinds : List Kind) : Read Lying := do
  match json.get? "lying" with
  | some (.text "wholly") => pure .wholly
  | some (.text "partly") => pure .partly
  | some _ => unsupported "this value of lying"
  | none =>
    ensure (kinds.all c.stock.isPiece || !["in", "per", "on-line"].any json.has) "lying is missing"
    pure .partly

def readSite (kind : Kind) (json : Json) : Read Piece := do
  if c.stock.isPiece kind then return ⟨kind, ← c.readSquare json⟩
  let squares ← json.toList c.readSquare
  (c.stock.on? kind squares).elim (reject "a tile or a move cannot lie there") pure

/-- A table from each kind's name to its sites. -/
def readPlacement (json : Json) : Read (List Piece) := do
  let placed ← (← json.toEntries).flatMapM fun (name, sites) => do
    sites.toList (c.readSite (← c.readKind (.text name)))
  ensure placed.Nodup "a site is listed twice"
  return placed

def kindWeight (kind : Kind) : Nat := c.descriptions[kind]?.elim 0 (·.weight)

/-- A number that each square has. `others` are the keys that may stand beside it. -/
def readCount (condition : Json → Naming Condition) (json : Json) (others : List String := []) :
    Naming Count := do
  let keys (keys : List String) : Read Unit := json.only (keys ++ others)
  if let some kinds := json.get? "attacked-by" then
    keys ["attacked-by"]
    return .neighbourhood false (← c.readPieces kinds) fun _ => 1
  if let some closed := json.get? "neighbourhood" then
    keys ["neighbourhood", "of"]
    return .neighbourhood (← readClosed closed) (← c.piecesOf json) c.kindWeight
  keys ["neighbours", "beside"]
  return .neighbours ((← c.readBeside json) ∘ c.cell) (← condition (← json.get "neighbours"))

/-- `depth` only stops a condition that is defined in terms of itself. -/
def readCondition (json : Json) : (depth : Nat := deepest) → Naming Condition
  | 0 => reject "a condition is circular"
  | depth + 1 => do
    let inner := (readCondition · depth)
    if let .text name := json then return ← inner (← c.conditions.get name)
    let tests := (← json.toEntries).filter (·.1 ∉ ["of", "beside", "lying", "minus"] ++ rangeKeys)
    let [(test, value)] := tests | unsupported "a condition that has not exactly one test"
    let bare : Read Unit := json.only [test]
    let range (keys : List String) : Read Range :=
      json.only (test :: keys ++ rangeKeys) *> readRangeOrSome json
    match test with
    | "holds" => bare; return .holds (← c.readKinds value)
    | "in" => bare; return .among (← c.select value)
    | "attacked-by" => return .attackedBy (← c.readPieces value) (← range [])
    | "attacks" => return .attacks (← c.readPieces value) (← range [])
    | "attacks-square" => return .attacksSquare (← c.piecesOf json) (← inner value) (← range ["of"])
    | "on-line" =>
      let kinds ← c.kindsOf json
      return .onLine (← c.family value) kinds (← range ["of", "lying"]) (← c.lyingOf json kinds)
    | "neighbourhood" | "neighbours" =>
      return .count (← c.readCount inner json rangeKeys) (← readRangeOrSome json)
    | "count" =>
      json.only (["count", "minus"] ++ rangeKeys)
      let minus ← c.readCount inner (← json.get "minus")
      return .difference (← c.readCount inner value) minus (← readSignedRange json)
    | "any" => bare; return .any (← (← value.toList pure).mapM inner)
    | "all" => bare; return .all (← (← value.toList pure).mapM inner)
    | "not" => bare; return .not (← inner value)
    | _ => unsupported s!"the condition \"{test}\""

def weight (piece : Piece) : Nat :=
  let squares := ((c.stock.under piece).map fun s => (c.weights.lookup s).getD 1).sum
  c.kindWeight piece.kind * if c.weights.isEmpty then 1 else squares

def readWord : Json → Read (List Kind)
  | .text letters => letters.toList.mapM fun letter => c.readKind (.text letter.toString)
  | names => names.toList c.readKind

/-- `rules` are those that have been read so far. -/
def readMeasure (rules : List Rule) (json : Json) : Naming Measure := do
  let (name, json) ← json.named "measure"
  let keys (keys : List String) : Read Unit := json.only ("measure" :: keys)
  let kinds ← if name == "moves" then c.routesOf json else c.kindsOf json
  let area ← c.areaOf json
  match name with
  | "pieces" | "moves" =>
    keys ["of", "in", "lying"]; return .pieces kinds area (← c.lyingOf json kinds)
  | "weight" =>
    keys ["of", "in", "lying"]
    let counted := c.stock.inArea kinds area (← c.lyingOf json kinds)
    return .weight (counted.map fun q => (q, c.weight q))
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
    keys (["per", "of", "lying"] ++ rangeKeys)
    let lines ← c.family (← json.get "per")
    return .linesHolding lines kinds (← readRangeOrSome json) (← c.lyingOf json kinds)
  | "readings" =>
    keys ["words", "per"]
    ensure (c.kinds.all c.stock.isPiece && !c.shareSquares && c.wrap == .none)
      "readings need one piece a square, and no wrap"
    let words ← (← json.get "words").toList c.readWord
    return .readings words (← c.family (json.getD "per" (.text "line")))
  | _ => unsupported s!"the measure \"{name}\""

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
  let sites := descriptions.toArray.map (·.sites.map (·.toArray))
  let weights ← (← (about.getD "weights" (.list [])).toList pure).flatMapM fun entry => do
    entry.only ["weight", "in"]
    let weight ← (← entry.get "weight").toNat
    return (← layout.select (← entry.get "in")).map (·, weight)
  ensure (weights.map (·.1)).Nodup "a square has two weights"
  let c : Setting := { layout with
    descriptions, weights
    stock := ⟨descriptions.length, board.coordinates.size, (sites.getD · none)⟩
    shareSquares := ← (json.getD "share-squares" (.bool false)).toBool
    barred := ← layout.select (about.getD "barred" (.list []))
    conditions := json.getD "conditions" (.table []) }
  for (_, condition) in ← c.conditions.toEntries do discard (c.readCondition condition)
  return { c with givens := ← c.readPlacement (about.getD "givens" (.table [])) }

end Boardproof
