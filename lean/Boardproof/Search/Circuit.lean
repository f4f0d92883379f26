import Boardproof.Endings.Gates
import Boardproof.Search.Bits
/-!
# Rows of no special shape, and the measure

When some placement variables are known, so are some gates, and then some rows are known to hold or
to fail.
-/

namespace Boardproof.Search

open Ending

variable {M : Model} {a : Assignment}

/-- Sets of variables, each with the weight of its members. -/
abbrev Layers := List (Nat × Bits)

def Layers.add (weight v : Nat) : Layers → Layers
  | [] => [(weight, Bits.empty.insert v)]
  | (w, s) :: rest =>
    if w = weight ∧ !s.has v then (w, s.insert v) :: rest else (w, s) :: add weight v rest

def Layers.weigh (p : Nat → Bool) (layers : Layers) : Nat :=
  (layers.map fun (w, s) => w * s.count p).sum

theorem Layers.weigh_add {weight v : Nat} {p : Nat → Bool} (layers : Layers) :
    (layers.add weight v).weigh p = layers.weigh p + if p v then weight else 0 := by
  have single : (Bits.empty.insert v).count p = if p v then 1 else 0 :=
    (Bits.count_insert rfl p).trans (Nat.zero_add _)
  fun_induction add weight v layers <;> cases h : p v <;>
    simp_all [weigh, Bits.count_insert, Nat.mul_add] <;> omega

def Layers.common (known : Bits) : Layers → Nat
  | [] => 0
  | (w, s) :: rest => w * s.common known + common known rest

theorem Layers.common_le {known : Bits} {p : Nat → Bool} (h : ∀ v, known.has v → p v)
    (layers : Layers) : layers.common known ≤ layers.weigh p := by
  induction layers with
  | nil => exact Nat.le_refl _
  | cons layer rest ih =>
    exact Nat.add_le_add (Nat.mul_le_mul_left _
      (Bits.common_eq .. ▸ Bits.count_le fun v m known => ⟨m, h v known⟩)) ih

/-- Terms sorted out: placement variables by sign, and gates. -/
structure Sum where
  positive : Layers := []
  negative : Layers := []
  gates : Terms := []
  total : Nat := 0

def Sum.of (placements : Nat) : Terms → Sum
  | [] => {}
  | (w, l) :: terms =>
    let s := of placements terms
    let s := { s with total := w + s.total }
    if placements ≤ l.var then { s with gates := (w, l) :: s.gates }
    else if l.positive then { s with positive := s.positive.add w l.var }
    else { s with negative := s.negative.add w l.var }

/-- The weight of the literals that have this truth value. -/
def Sum.weigh (s : Sum) (a : Assignment) (truth : Bool) : Nat :=
  s.positive.weigh (a · == truth) + s.negative.weigh (a · != truth) +
    Boardproof.weigh (a · == truth) s.gates

theorem Sum.weigh_of (placements : Nat) (terms : Terms) :
    (of placements terms).weigh a true = Boardproof.weigh a terms ∧
      (of placements terms).weigh a false + Boardproof.weigh a terms =
          (of placements terms).total := by
  induction terms with
  | nil => exact ⟨rfl, rfl⟩
  | cons t terms ih =>
    obtain ⟨w, v, sign⟩ := t
    simp only [of, weigh] at ih ⊢
    split <;> cases sign <;> cases h : a v <;>
      simp only [Layers.weigh_add, weigh_cons, Literal.value, h, if_true, if_false,
        Bool.false_eq_true] <;> grind

inductive Truth | unknown | yes | no
  deriving DecidableEq

/-- Placement variables that are known to be true and to be false, and what is known of gates. -/
structure Known where
  yes : Bits
  no : Bits
  gates : Array Truth := #[]

structure Known.Fits (k : Known) (a : Assignment) : Prop where
  yes : ∀ v, k.yes.has v → a v
  no : ∀ v, k.no.has v → !a v
  gates : ∀ v, (k.gates.getD v .unknown = .yes → a v) ∧ (k.gates.getD v .unknown = .no → !a v)

def knownGates (gates : Array Truth) (truth : Bool) (sum : Nat) : Terms → Nat
  | [] => sum
  | (w, l) :: rest =>
    let known := gates.getD l.var .unknown = if l.positive == truth then .yes else .no
    knownGates gates truth (if known then sum + w else sum) rest

/-- The weight of the literals that are known to have this truth value. -/
@[inline] def Sum.known (s : Sum) (k : Known) (truth : Bool) : Nat :=
  s.positive.common (if truth then k.yes else k.no) +
    s.negative.common (if truth then k.no else k.yes) + knownGates k.gates truth 0 s.gates

theorem Sum.known_le {k : Known} (fits : k.Fits a) (s : Sum) (truth : Bool) :
    s.known k truth ≤ s.weigh a truth := by
  have gates (terms : Terms) (sum : Nat) :
      knownGates k.gates truth sum terms ≤ sum + Boardproof.weigh (a · == truth) terms := by
    induction terms generalizing sum with
    | nil => exact Nat.le_refl _
    | cons t terms ih =>
      refine Nat.le_trans (ih _) ?_
      obtain ⟨w, v, sign⟩ := t
      have := fits.gates v
      simp only [weigh_cons, Literal.value]
      cases truth <;> cases sign <;> grind
  refine Nat.add_le_add (Nat.add_le_add (Layers.common_le ?_ _) (Layers.common_le ?_ _))
    (by simpa using gates s.gates 0)
  all_goals
    intro v
    have := fits.yes v
    have := fits.no v
    cases truth <;> grind

/-- A threshold, ready to be tested. -/
structure Test where
  sum : Sum
  least : Nat

def Test.of (M : Model) (t : Threshold) : Test := ⟨.of M.placements t.terms, t.least⟩

def Test.truth (test : Test) (k : Known) : Truth :=
  if test.least ≤ test.sum.known k true then .yes
  else if test.sum.total < test.least + test.sum.known k false then .no
  else .unknown

theorem Test.truth_sound {k : Known} (fits : k.Fits a) (t : Threshold) :
    ((of M t).truth k = .yes → t.Holds a) ∧ ((of M t).truth k = .no → ¬t.Holds a) := by
  have := Sum.weigh_of (a := a) M.placements t.terms
  have := Sum.known_le fits (.of M.placements t.terms) true
  have := Sum.known_le fits (.of M.placements t.terms) false
  simp only [truth, of, Threshold.Holds]
  grind

/-- Gates in increasing order, each with its variable. -/
abbrev Gates := List (Nat × Test)

def Gates.of (M : Model) (variables : List Nat) : Gates :=
  variables.filterMap fun v => (gateOf M v).map (v, .of M ·)

def Known.learn (k : Known) (gates : Gates) : Known :=
  gates.foldl (init := k) fun k (v, test) =>
    let truth := test.truth k
    { k with gates := k.gates.setIfInBounds v truth }

theorem Known.Fits.learn {k : Known} (fits : k.Fits a) (gates : M.GatesHold a)
    (variables : List Nat) : (k.learn (.of M variables)).Fits a := by
  refine List.foldlRecOn (motive := (Known.Fits · a)) _ _ fits fun k fits gate mem => ?_
  obtain ⟨v, -, made⟩ := List.mem_filterMap.1 mem
  obtain ⟨t, found, rfl⟩ := Option.map_eq_some_iff.1 made
  refine ⟨fits.yes, fits.no, fun u => ?_⟩
  have := fits.gates u
  have := Test.truth_sound (M := M) fits t
  have := gateOf_holds gates found
  simp only [Array.getD_eq_getD_getElem?, Array.getElem?_setIfInBounds] at *
  grind

def Known.start (size : Nat) (yes no : Bits) : Known := ⟨yes, no, .replicate size .unknown⟩

theorem Known.start_fits {size : Nat} {yes no : Bits} (fits : Known.Fits ⟨yes, no, #[]⟩ a) :
    (start size yes no).Fits a :=
  ⟨fits.yes, fits.no, fun v => by by_cases h : v < size <;> simp [start, h]⟩

/-! ## Rows -/

/-- Rows, each after the gates that it is the first to read. -/
structure Circuit where
  stages : List (Gates × Test)
  /-- How many variables there are, or 0 if it has no gates. -/
  size : Nat

/-- For each row, the gates that it is the first to read. Nothing rests on it. -/
def newGates (M : Model) (rows : List Threshold) : List (List Nat) := Id.run do
  let mut seen : Std.HashSet Nat := {}
  let mut found := #[]
  for row in rows do
    let mut new := []
    let mut pending := row.literals
    repeat
      let l :: rest := pending | break
      pending := rest
      if let some gate := gateOf M l.var then
        unless seen.contains l.var do
          (seen, new, pending) := (seen.insert l.var, l.var :: new, gate.literals ++ pending)
    found := found.push new.mergeSort
  return found.toList

def Circuit.of (M : Model) (rows : List Threshold) : Circuit :=
  let new := (newGates M rows).toArray
  ⟨rows.zipIdx.map fun (row, i) => (.of M (new.getD i []), .of M row),
    if new.all (·.isEmpty) then 0 else M.variables⟩

def runStages (k : Known) (soFar : Truth) : List (Gates × Test) → Truth
  | [] => soFar
  | (gates, row) :: rest =>
    let k := k.learn gates
    match row.truth k with
    | .no => .no
    | .yes => runStages k soFar rest
    | .unknown => runStages k .unknown rest

/-- Whether all the rows hold, as far as is known. -/
def Circuit.truth (c : Circuit) (yes no : Bits) : Truth :=
  runStages (.start c.size yes no) .yes c.stages

theorem Circuit.truth_sound {rows : List Threshold} {yes no : Bits} (gates : M.GatesHold a)
    (fits : Known.Fits ⟨yes, no, #[]⟩ a) :
    ((of M rows).truth yes no = .yes → ∀ row ∈ rows, row.Holds a) ∧
      ((of M rows).truth yes no = .no → ¬∀ row ∈ rows, row.Holds a) := by
  suffices ∀ (new : Nat → List Nat) (i : Nat) (k : Known) (soFar : Truth), k.Fits a →
      let result := runStages k soFar
        ((rows.zipIdx i).map fun (row, i) => (.of M (new i), .of M row))
      (result = .yes → soFar = .yes ∧ ∀ row ∈ rows, row.Holds a) ∧
        (result = .no → soFar = .no ∨ ¬∀ row ∈ rows, row.Holds a) by
    have := this ((newGates M rows).toArray.getD · []) 0 _ .yes
      (Known.start_fits (size := (of M rows).size) fits)
    exact ⟨fun h => (this.1 h).2, fun h => (this.2 h).resolve_left nofun⟩
  intro new
  induction rows with
  | nil => simp [runStages]
  | cons row rows ih =>
    intro i k soFar fits
    have fits := fits.learn gates (new i)
    have first := Test.truth_sound (M := M) fits row
    have same := ih (i + 1) _ soFar fits
    have unsure := ih (i + 1) _ .unknown fits
    simp only [List.zipIdx_cons, List.map_cons, runStages, List.forall_mem_cons] at *
    split <;> grind

/-! ## The measure -/

structure Meter where
  gates : Gates
  sum : Sum
  size : Nat

def Meter.of (M : Model) (measure : Terms) : Meter :=
  let gates := gatesUnder M (measure.map (·.2))
  ⟨.of M gates, .of M.placements measure, if gates.isEmpty then 0 else M.variables⟩

/-- The measure's value, if it is known. -/
def Meter.value? (m : Meter) (yes no : Bits) : Option Nat :=
  let k := (Known.start m.size yes no).learn m.gates
  Option.guard (· + m.sum.known k false = m.sum.total) (m.sum.known k true)

theorem Meter.value?_sound {measure : Terms} {yes no : Bits} {value : Nat} (gates : M.GatesHold a)
    (fits : Known.Fits ⟨yes, no, #[]⟩ a) (found : (of M measure).value? yes no = some value) :
    weigh a measure = value := by
  have fits := (Known.start_fits (size := (of M measure).size) fits).learn gates
    (gatesUnder M (measure.map (·.2)))
  have := Sum.weigh_of (a := a) M.placements measure
  have := Sum.known_le fits (.of M.placements measure) true
  have := Sum.known_le fits (.of M.placements measure) false
  simp only [value?, Option.guard_eq_some_iff, decide_eq_true_eq] at found
  dsimp only [of] at *
  omega

end Boardproof.Search
