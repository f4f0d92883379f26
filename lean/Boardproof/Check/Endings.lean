import Boardproof.Endings.Burnside
/-! The ways in which evidence can show that there is no placement, list them, or count them. -/
namespace Boardproof

/-- For each value of the measure, the number of the wanted placements that have it. -/
def Problem.Tally (p : Problem) (wanted : Placement → Prop) (m : Measure) :=
  { table : List (Nat × Nat) //
    ∀ value, HasCount (fun X => wanted X ∧ p.value X m = value) ((table.lookup value).getD 0) }

theorem lookup_graph (f : Nat → Nat) (keys : List Nat) (v : Nat) (absent : v ∉ keys → f v = 0) :
    ((keys.map fun k => (k, f k)).lookup v).getD 0 = f v := by
  induction keys with
  | nil => exact (absent nofun).symm
  | cons k rest ih => grind

theorem lookup_tally {values : List Nat} {v : Nat} :
    ((tally values).lookup v).getD 0 = values.count v :=
  lookup_graph values.count _ v fun absent => List.count_eq_zero.2 (by simpa using absent)

def Listing.tally {wanted : Placement → Prop} (l : Listing wanted) (p : Problem) (m : Measure) :
    p.Tally wanted m :=
  ⟨Boardproof.tally (l.all.map (p.value · m)), fun value =>
    ⟨l.all.filter (p.value · m == value), l.nodup.filter _, by simp [l.mem_iff], by
      rw [lookup_tally, List.count, List.countP_map, List.countP_eq_length_filter]; rfl⟩⟩

namespace Grounding
variable {p : Problem} {wanted : Placement → Prop} (g : Grounding p wanted) (files : Files)

def refute (proof : Json) : Read (Confirmed (∀ X, ¬wanted X)) := do
  if let some ending := Ending.find? proof then return ← g.refuteBy files ending
  g.exhaust (.nothing p) (← files.exhaustive proof)

/-- Placements that the evidence lists, and the group of the symmetries that it uses. -/
def examples (list : Json) : Read (Examples wanted p × Group) := do
  let proof ← files.exhaustive list
  let listed := proof.assumptions.filterMap fun | .solution variables => some variables | _ => none
  return (⟨listed, (g.exhaust · proof)⟩, proof.group p)

def listing (list : Json) : Read (Listing wanted) := do
  let (examples, group) ← g.examples files list
  g.listAll group examples

def count (evidence : Json) : Read { n // HasCount wanted n } := do
  if let some list := evidence.get? "list" then return ⟨_, (← g.listing files list).hasCount⟩
  g.countBy files (← Ending.first (← Ending.ofCount evidence))

def tally (evidence : Json) (m : Measure) : Read (p.Tally wanted m) := do
  if let some list := evidence.get? "list" then return (← g.listing files list).tally p m
  let ⟨t, counted⟩ ← g.tallyBy files (← Ending.first (← Ending.ofCount evidence)) m
  let values := (t.map (·.1)).mergeSort.eraseDups.filter (t.ways · ≠ 0)
  return ⟨values.map fun v => (v, t.ways v), fun v => by
    rw [lookup_graph t.ways values v fun absent => Decidable.byContradiction fun some =>
      some (Ending.Tally.ways_eq_zero fun entry mem same => absent (by
        simpa [values, some] using ⟨entry.2, same ▸ mem⟩))]
    exact counted v⟩

/-- One placement from each class. Without a list, a search finds them all. -/
def classes (evidence : Json) (G : Group) : Read { chosen // p.Represents G wanted chosen } := do
  g.requireInvariant G
  if let some list := evidence.get? "list" then return ← g.represent G (← g.examples files list).1
  g.represent G (examplesOf p (← g.listBy files (← Ending.first (← Ending.ofCount evidence))))

def countClasses (evidence : Json) (G : Group) :
    Read { n // ∃ chosen, p.Represents G wanted chosen ∧ chosen.length = n } := do
  if evidence.has "list" || G.labels != p.kinds then
    let ⟨chosen, represents⟩ ← g.classes files evidence G
    return ⟨_, chosen, represents, rfl⟩
  let endings ← Ending.ofCount evidence
  ensure (endings.length == G.maps.length) s!"burnside: the group has {G.maps.length} elements"
  g.burnside G fun i fixed => do fixed.countBy files (← Ending.first (endings.drop i))

/-- Show by the evidence `tally` that no wanted placement beats `value`, and count those with it. -/
def countBest (evidence : Json) (m : Measure) (sense : Sense) (value : Nat) :
    Read { n // (∀ X, ¬(wanted X ∧ sense.Better (p.value X m) value)) ∧
      HasCount (fun X => wanted X ∧ p.value X m = value) n } := within "tally" do
  let ending ← Ending.first (← Ending.listed (← evidence.get "tally"))
  if ending.1 != "best" then return ← g.bestBy files ending m sense value
  let ⟨unbeaten⟩ ← (← g.betterThan m sense value).refute files (← ending.2.get "bound")
  let ⟨n, counted⟩ ← (← g.exactly m value).count files (← ending.2.get "count")
  return ⟨n, unbeaten, counted⟩

/-- Show that no wanted placement has a better value of the measure. -/
def bound (evidence : Json) (m : Measure) (sense : Sense) (value : Nat) :
    Read (Confirmed (∀ X, ¬(wanted X ∧ sense.Better (p.value X m) value))) := do
  if evidence.has "tally" && !evidence.has "bound" then
    return ⟨(← g.countBest files evidence m sense value).property.1⟩
  within "bound" ((← g.betterThan m sense value).refute files (← evidence.get "bound"))

end Grounding
end Boardproof
