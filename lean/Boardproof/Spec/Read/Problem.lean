import Boardproof.Spec.Read.Setting
/-! Reading a problem's rules. Several are given their meaning here, in terms of `Rule.count`. -/
namespace Boardproof

/-- The vector from one cell to another, modulo the sides that are joined. -/
def Frame.vector (f : Frame) (start stop : Cell) : Offset :=
  match f.wrap, f.size, stop.zipWith (· - ·) start with
  | .torus, size, v => v.zipWith (· % ·) size
  | .cylinder, [_, width], [r, c] => [r, c % width]
  | _, _, v => v

/-- The square of the distance, by the shortest way. A hexagon's axes meet at 120 degrees. -/
def Frame.distance (f : Frame) (start stop : Cell) : Int :=
  match f.shape == .box, f.vector start stop with
  | false, [r, c] => r * r - r * c + c * c
  | _, there => (there.zipWith (fun x y => min (x * x) (y * y)) (f.vector stop start)).sum

namespace Setting
variable (c : Setting)

/-- Each clue of the key `clues`. `counted` says what a clue at some cell counts. -/
def readClues (json : Json) (counted : Cell → Read (List Piece)) : Read (List Rule) := do
  (← json.get "clues").toList fun clue => do
    clue.only ("at" :: rangeKeys)
    let cell ← (← clue.get "at").toInts
    ensure (c.contains cell) "a clue is off the board"
    return .count (← counted cell) (← readRange clue)

/-- The moves along the sides of the cell that has this top left corner. -/
def movesRound (routes : List Kind) (corner : Cell) : Read (List Piece) := do
  let corners := [[0, 0], [0, 1], [1, 1], [1, 0]].map fun v => (c.step corner v).1
  ensure (c.isRectangle && corners.all c.contains) "a clue is not between four squares"
  let sides := (corners.zip corners.rotateLeft).filterMap fun (a, b) => [a, b].mapM c.square?
  return (routes.flatMap fun kind => sides.filterMap (c.stock.on? kind)).eraseDups

/-- A term of the rule `linear`: its coefficient and its measure. -/
def readTerm (earlier : List Rule) (json : Json) : Naming (Int × Measure) := do
  let others := (← json.toEntries).filter (·.1 ∉ ["times", "measure"])
  let measure := .table (("measure", json.getD "measure" (.text "pieces")) :: others)
  return (← (json.getD "times" (.int 1)).toInt, ← c.readMeasure earlier measure)

/-- The rules that one rule of a problem file stands for. `earlier` are those before it. -/
def readRule (earlier : List Rule) (json : Json) : Naming (List Rule) := do
  let (name, json) ← json.named "rule"
  let keys (keys : List String) : Read Unit := json.only ("rule" :: keys)
  let area ← c.areaOf json
  let sets ← c.kindSetsOf json
  let pieceSets := sets.mapM c.onlyPieces
  let unshared := ensure (!c.shareSquares) s!"{name} needs one piece a square"
  let each (members : List (List Square)) (range : Range) (lying := Lying.partly)
      (left : List Piece := []) :=
    sets.flatMap fun kinds => members.map fun member =>
      Rule.count ((c.stock.inArea kinds member lying).removeAll left) range
  match name with
  | "non-attacking" =>
    keys ["of", "among"]
    let among : Among ← match json.getD "among" (.text "all") with
      | .text "all" => pure .all
      | .text "within" => pure .within
      | .text "between" => pure .between
      | _ => unsupported "this value of among"
    return [.nonAttacking (← c.piecesOf json) among]
  | "dominating" | "total-dominating" =>
    keys ["of", "in"]; return (← pieceSets).map (.dominating (name == "total-dominating") · area)
  | "irredundant" => keys ["of", "in"]; return (← pieceSets).map (.irredundant false · area)
  | "minimal-dominating" | "minimal-total-dominating" =>
    keys ["of", "in"]
    -- A piece can be taken away just when all that it covers is covered twice, if no line opens.
    let total := name == "minimal-total-dominating"
    for kinds in ← pieceSets do
      let chosen := kinds.filterMap (c.descriptions[·]?)
      ensure (!chosen.any (·.blocks) || chosen.all (·.moves.rides.isEmpty)) "these pieces block"
    return sets.flatMap fun kinds => [.dominating total kinds area, .irredundant total kinds area]
  | "connected" => keys ["of"]; return (← pieceSets).map .connected
  | "count" =>
    keys (["of", "in", "per", "lying", "givens"] ++ rangeKeys)
    let members ← (json.get? "per").elim (pure [area]) (c.family ·)
    let lying ← c.lyingOf json sets.flatten
    let left := if ← (json.getD "givens" (.bool true)).toBool then [] else c.givens
    return each (members.map (·.filter (· ∈ area))) (← readRange json) lying left
  | "filled" | "tiling" =>
    keys ["of", "in"]
    let kinds ← c.kindsOf json
    return (area.removeAll c.barred).map fun s => .count (c.stock.inArea kinds [s]) { least := 1 }
  | "no-three-in-line" =>
    keys ["of"]; unshared; discard pieceSets
    return each (← c.anySlope 3) { most := some 2 }
  | "apart" =>
    keys ["of", "beside"]; unshared
    ensure (sets.flatten.all (· ∉ c.routeKinds)) "routes cannot be kept apart"
    -- Two that are on a pair of neighbouring squares touch or overlap.
    let beside ← c.readBeside json
    return each (c.squares.flatMap fun s => (beside (c.cell s)).map ([s, ·])) { most := some 1 }
  | "clues" =>
    keys ["of", "beside", "clues"]
    let (kinds, beside) := (← c.piecesOf json, ← c.readBeside json)
    c.readClues json fun cell => pure (pieces kinds (beside cell))
  | "loop-clues" => keys ["of", "clues"]; c.readClues json (c.movesRound (← c.routesOf json))
  | "equal-armies" => keys ["of"]; return [.equalArmies (← c.kindsOf json)]
  | "attacks" =>
    keys ("of" :: "targets" :: rangeKeys)
    let targets ← c.readPieces (json.getD "targets" (.text "all"))
    return [.attacks (← c.piecesOf json) targets (← readRange json)]
  | "every-square" =>
    keys ["is", "in"]; return [.everySquare (← c.readCondition (← json.get "is")) area]
  | "measure" =>
    keys ("measure" :: rangeKeys)
    return [.measure (← c.readMeasure earlier (← json.get "measure")) (← readRange json)]
  | "linear" =>
    keys ("terms" :: rangeKeys)
    let terms ← (← (← json.get "terms").toList pure).mapM (c.readTerm earlier)
    return [.linear terms (← readSignedRange json)]
  | "distinct-attackers" =>
    keys ["of", "in", "among", "neighbourhood"]
    let kinds ← c.piecesOf json
    let closed ← readClosed (json.getD "neighbourhood" (.text "closed"))
    match json.getD "among" (.text "empty") with
    | .text "empty" => return [.distinctAttackers kinds area (onlyEmpty := true) (closed := false)]
    | .text "all" => return [.distinctAttackers kinds area (onlyEmpty := false) closed]
    | _ => unsupported "this value of among"
  | "distinct-vectors" | "distinct-distances" =>
    keys ["of"]; unshared
    ensure (!c.isGraph && c.wrap != .mobius) "this board has no vectors"
    let pairs := c.squares.flatMap fun s => c.squares.filterMap fun t =>
      if name == "distinct-vectors" then
        if s == t then none else some ((s, t), c.vector (c.cell s) (c.cell t))
      else if s < t then some ((s, t), [c.distance (c.cell s) (c.cell t)]) else none
    return (← pieceSets).map (.distinctPairs · pairs)
  | _ => unsupported s!"the rule \"{name}\""

def routes : List Route :=
  c.descriptions.zipIdx.filterMap fun (description, kind) => description.route.map fun route =>
    { kind, ends := description.ends
      closed := route == "closed-tour" || route == "loop"
      tour := route == "closed-tour" || route == "open-tour" }

def problem (rules : List Rule) (maximal : List Kind := []) : Problem :=
  let ways := c.descriptions.toArray.map fun kind =>
    Thunk.mk fun _ => c.squares.toArray.map (c.ways kind.moves.leaps kind.moves.rides)
  { c.stock, c with
    ways := fun piece => ways[piece.kind]?.elim [] (·.get.getD piece.square [])
    blockers := c.kindsWhere (·.blocks)
    rules, maximal, routes := c.routes }

end Setting

def readProblem (json : Json) : Naming (Setting × Problem) := do
  let c ← readSetting json
  let stated ← (← json.get "rules").toList (·.named "rule")
  let (maximal, others) := stated.partition (·.1 == "maximal")
  let rules ← others.foldlM (init := []) fun earlier (_, rule) =>
    (earlier ++ ·) <$> c.readRule earlier rule
  match maximal with
  | [] => return (c, c.problem rules)
  | [(_, rule)] => rule.only ["rule", "of"]; return (c, c.problem rules (← c.kindsOf rule))
  | _ => reject "the rule maximal is given twice"

end Boardproof
