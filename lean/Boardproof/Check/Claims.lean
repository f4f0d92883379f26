import Boardproof.Check.Endings
import Boardproof.Spec.Read.Certificate
/-! From the evidence to each kind of claim. -/
namespace Boardproof
open Problem

/-- Compare the answer that has been worked out with the one claimed. -/
def compare {α : Type} [DecidableEq α] [Repr α] (found claimed : α) :
    Read (Confirmed (found = claimed)) :=
  confirm _ s!"the evidence gives the answer {reprStr found}, not {reprStr claimed}"

def Problem.stated (p : Problem) (placed : List Piece) :
    Read (Confirmed (p.Fits placed.contains)) := do
  let ⟨inside⟩ ← confirm (∀ q ∈ placed, p.Has q) "a piece is off the board"
  return ⟨fun q h => inside q (List.contains_iff_mem.1 h)⟩

namespace Grounding
variable {p : Problem} {wanted : Placement → Prop} (files : Files) (c : Setting) (evidence : Json)

def witness (g : Grounding p wanted) : Read { X // wanted X } := do
  let placed ← c.readPlacement (← evidence.get "witness")
  let ⟨fits⟩ ← p.stated placed
  let ⟨passes⟩ ← confirm (g.test placed.contains) "the witness breaks the statement"
  return ⟨_, (g.test_iff _).2 ⟨fits, passes⟩⟩

def optimum (g : Grounding p p.Solution) (m : Measure) (sense : Sense) :
    Read { X // p.Selects (.best m sense) X } := do
  let ⟨X, solution⟩ ← g.witness c evidence
  let ⟨unbeaten⟩ ← g.bound files evidence m sense (p.value X m)
  return ⟨X, solution, fun Y h better => unbeaten Y ⟨h, better⟩⟩

theorem selects_best {m : Measure} {sense : Sense} {X : Placement}
    (best : p.Selects (.best m sense) X) (Y : Placement) :
    p.Solution Y ∧ p.value Y m = p.value X m ↔ p.Selects (.best m sense) Y :=
  and_congr_right fun h => ⟨fun same => same ▸ best.2, fun other => by
    have := best.2 Y h
    have := other X best.1
    cases sense <;> simp only [Sense.Better] at * <;> omega⟩

/-- The model of the solutions that a question is about. -/
def select (g : Grounding p p.Solution) :
    (selection : Selection) → Read (Grounding p (p.Selects selection))
  | .all => pure g
  | .exactly m value => g.exactly m value
  | .best m sense => do
    let ⟨X, best⟩ ← g.optimum files c evidence m sense
    return (← g.exactly m (p.value X m)).cast (selects_best best)

/-- A `tally` keeps the measure out of the rows, which makes a sweep's table much smaller. -/
def selectedCount (g : Grounding p p.Solution) (selection : Selection) :
    Read { n // HasCount (p.Selects selection) n } :=
  match selection, evidence.get? "tally" with
  | .best m sense, some _ => do
    let ⟨X, solution⟩ ← g.witness c evidence
    let ⟨n, unbeaten, counted⟩ ← g.countBest files evidence m sense (p.value X m)
    have same := selects_best ⟨solution, fun Y h better => unbeaten Y ⟨h, better⟩⟩
    return ⟨n, counted.imp fun _ h => ⟨h.1, fun Y => (h.2.1 Y).trans (same Y), h.2.2⟩⟩
  | .exactly m value, some tally => do
    let ⟨_, counted⟩ ← g.tallyBy files (← Ending.first (← Ending.listed tally)) m
    return ⟨_, counted value⟩
  | selection, _ => do (← g.select files c evidence selection).count files evidence

/-- The evidence `impossible`. -/
def impossible (g : Grounding p p.Solution) (selection : Selection) :
    Read (Confirmed (∀ X, ¬p.Selects selection X)) :=
  evidence.get "impossible" >>= fun proof => match selection with
    | .all => g.refute files proof
    | .exactly m value => do (← g.exactly m value).refute files proof
    | .best .. => do
      let ⟨empty⟩ ← g.refute files proof
      return ⟨fun X h => empty X h.1⟩

def selectedClasses (g : Grounding p p.Solution) (selection : Selection) (G : Group) :
    Read { chosen // p.Represents G (p.Selects selection) chosen } := do
  if evidence.has "impossible" then
    let ⟨empty⟩ ← g.impossible files evidence selection
    return ⟨[], by simp, fun Y h => absurd h (empty Y), .nil⟩
  (← g.select files c evidence selection).classes files evidence G

/-- Under renaming the evidence has gates of its own, so list the placements without it. -/
def onlyClassBySearch (g : Grounding p wanted) (G : Group) (X : Placement) :
    Read (Confirmed (∀ Y, wanted Y → p.InClass G X Y)) := do
  let along := Json.list ((between 1 p.variableCount).map .int)
  let listing ← g.listBy files ("sweep", .table [("along", along)])
  let forms := p.formsOfClass G X
  let ⟨inside⟩ ← confirm (∀ Y ∈ listing.all, p.form G Y ∈ forms) "there is a second class"
  return ⟨fun Y h => inClass_iff.2 ⟨(g.solves Y h).fits, inside Y ((listing.mem_iff Y).2 h)⟩⟩

/-- Show that every wanted placement is in the class of `X`, with a clause against each image. -/
def onlyClass (g : Grounding p wanted) (G : Group) (X : Placement) (proof : Json) :
    Read (Confirmed (∀ Y, wanted Y → p.InClass G X Y)) := do
  unless G.labels == p.kinds do return ← g.onlyClassBySearch files G X
  let inverses := (G.maps.map (·.squares)).mergeSort.map fun squares => p.squares.map squares.idxOf
  let maps := inverses.filterMap fun squares => G.maps.find? (·.squares = squares)
  let all := p.everywhere p.kinds
  let differs (map : BoardMap) :=
    Formula.clause (all.map fun q => if X.moved map q then .not (.piece q) else .piece q)
  let others ← g.restrict (fun Y => (maps.map differs).all (·.eval Y))
    (maps.map differs) fun _ _ => rfl
  let ⟨empty⟩ ← others.refute files proof
  return ⟨fun Y h => by
    have : ¬(maps.map differs).all (·.eval Y) := fun outside => empty Y ⟨h, outside⟩
    rw [Bool.not_eq_true, List.all_map, List.all_eq_false] at this
    obtain ⟨map, mem, same⟩ := this
    obtain ⟨_, -, found⟩ := List.mem_filterMap.1 mem
    simp only [Function.comp, differs, Formula.eval_clause, Bool.not_eq_true, List.any_eq_false,
      List.forall_mem_map] at same
    refine ⟨(g.solves Y h).fits, map, List.mem_of_find?_eq_some found, .of_eq ?_⟩
    refine List.map_congr_left fun k hk => congrArg _ (List.filter_congr fun s hs => ?_)
    have := same ⟨k, s⟩ (Stock.mem_everywhere.2 ⟨hk, List.mem_range.1 hs⟩)
    split at this <;> simp_all⟩

end Grounding

/-- `ground` is asked for the model only if the claim needs one. -/
def Problem.check (p : Problem) (files : Files) (c : Setting) (evidence : Json)
    (ground : Unit → Read (Grounding p p.Solution)) :
      (claim : Claim) → Read (Confirmed (p.Confirms claim))
  | .find selection answer => do
    let g ← ground ()
    let ⟨same⟩ ← compare (!evidence.has "impossible") answer
    if missing : evidence.has "impossible" then
      let ⟨empty⟩ ← g.impossible files evidence selection
      return ⟨by simpa [Confirms, ← same, missing] using empty⟩
    else
      let ⟨X, h⟩ ← (← g.select files c evidence selection).witness c evidence
      return ⟨fun _ => ⟨X, h⟩, fun _ => by simp [← same, missing]⟩
  | .best _ _ none => do (← ground ()).impossible files evidence .all
  | .best m sense (some answer) => do
    let ⟨X, best⟩ ← (← ground ()).optimum files c evidence m sense
    let ⟨same⟩ ← compare (p.value X m) answer
    return ⟨X, best, same⟩
  | .count selection answer => do
    let g ← ground ()
    let ⟨n, counted⟩ : { n // HasCount (p.Selects selection) n } ← if evidence.has "impossible" then
        let ⟨empty⟩ ← g.impossible files evidence selection
        pure ⟨0, [], .nil, by simpa using empty, rfl⟩
      else g.selectedCount files c evidence selection
    let ⟨same⟩ ← compare n answer
    return ⟨same ▸ counted⟩
  | .countBy selection m answer => do
    let g ← ground ()
    let ⟨table, counted⟩ : p.Tally (p.Selects selection) m ← if evidence.has "impossible" then
        let ⟨empty⟩ ← g.impossible files evidence selection
        pure (Listing.tally ⟨[], .nil, by simpa using empty⟩ p m)
      else (← g.select files c evidence selection).tally files evidence m
    let ⟨same⟩ ← compare table answer
    let ⟨ordered⟩ ← confirm (answer.Pairwise (·.1 < ·.1)) "the answer is not in order"
    let ⟨positive⟩ ← confirm (∀ entry ∈ answer, 0 < entry.2) "the answer has an entry of 0"
    return ⟨ordered, positive, same ▸ counted⟩
  | .classes selection G answer => do
    let g ← ground ()
    let ⟨n, counted⟩ : { n // ∃ chosen, p.Represents G (p.Selects selection) chosen ∧
        chosen.length = n } ← if evidence.has "impossible" then
        let ⟨chosen, represents⟩ ← g.selectedClasses files c evidence selection G
        pure ⟨_, chosen, represents, rfl⟩
      else (← g.select files c evidence selection).countClasses files evidence G
    let ⟨same⟩ ← compare n answer
    return ⟨same ▸ counted⟩
  | .classesBy selection G m answer => do
    let ⟨chosen, represents⟩ ← (← ground ()).selectedClasses files c evidence selection G
    let ⟨same⟩ ← compare (tally (chosen.map (p.value · m))) answer
    let isConstant (X : Placement) := ∀ Y, p.InClass G X Y → p.value Y m = p.value X m
    let ⟨constant⟩ ← confirmAll chosen isConstant fun X => do
      let members ← p.members G X
      let ⟨all⟩ ← confirm (∀ Y ∈ members.all, p.value Y m = p.value X m)
        "the group changes the measure"
      return ⟨fun Y h => all Y ((members.mem_iff Y).2 h)⟩
    return ⟨chosen, represents, same, constant⟩
  | .classSizes selection G answer => do
    let ⟨chosen, represents⟩ ← (← ground ()).selectedClasses files c evidence selection G
    let ⟨sized, firsts, sizes⟩ ← findAll chosen (fun X => HasCount (p.InClass G X)) fun X =>
      return ⟨_, (← p.members G X).hasCount⟩
    let ⟨same⟩ ← compare (tally (sized.map (·.2))) answer
    return ⟨sized, firsts ▸ represents, sizes, same⟩
  | .unique selection _ .none => do
    (← ground ()).impossible files (← evidence.get "first") selection
  | .unique selection G .unique => do
    let first ← evidence.get "first"
    let g ← (← ground ()).select files c first selection
    g.requireInvariant G
    let ⟨X, h⟩ ← g.witness c first
    let ⟨only⟩ ← g.onlyClass files G X (← (← evidence.get "second").get "impossible")
    return ⟨X, h, only⟩
  | .unique selection G .several => do
    let first ← evidence.get "first"
    let g ← (← ground ()).select files c first selection
    g.requireInvariant G
    let ⟨X, hX⟩ ← g.witness c first
    let ⟨Y, hY⟩ ← g.witness c (← evidence.get "second")
    let ⟨apart⟩ ← confirm (p.form G Y ∉ p.formsOfClass G X) "the two solutions are in one class"
    return ⟨X, Y, hX, hY, fun h => apart (inClass_iff.1 h).2⟩
  | .obeys placed answer => do
    let ⟨fits⟩ ← p.stated placed
    let ⟨same⟩ ← compare (p.allows placed.contains) answer
    return ⟨by simp [Confirms, solution_iff, fits, same]⟩
  | .orbit placed G answer => do
    let members ← p.members G placed.contains
    let ⟨same⟩ ← compare members.all.length answer
    return ⟨same ▸ members.hasCount⟩
  | .value .. | .triples .. | .reach .. | .lines .. => compare _ _

end Boardproof
