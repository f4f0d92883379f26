import Boardproof.Rows
/-!
# Reading an assignment one variable at a time

A *machine* has a state, which each variable's value moves on or refuses. It accepts just the
assignments that meet its goal. What the parts of a state stand for is a *layout*, which changes
with each variable but is the same for all assignments.
-/

namespace Boardproof.Sweep

variable {a : Assignment} {K K' L L' μ μ' : Type}

/-! ## Sums whose terms are in the sweep's order -/

/-- What the leading terms, those of `v`, weigh when it has this value. -/
def gain (v : Nat) (value : Bool) (terms : Terms) : Nat :=
  weigh (fun _ => value) (terms.takeWhile (·.2.var == v))

/-- The terms after those. -/
def past (v : Nat) (terms : Terms) : Terms := terms.dropWhile (·.2.var == v)

theorem weigh_eq_gain (v : Nat) (terms : Terms) :
    weigh a terms = gain v (a v) terms + weigh a (past v terms) := by
  unfold gain past
  induction terms with
  | nil => rfl
  | cons t terms ih => by_cases h : t.2.var = v <;> simp [h, ih, Literal.value, Nat.add_assoc]

def startsWith (v : Nat) (row : Threshold) : Bool := row.terms.head?.any (·.2.var == v)

/-- The least demand on these terms that says the same as `least`. If only the last term can make
up for what the others lack, it does not matter how much that is. So "at least 2" needs to remember
only 0, 1 or 2. -/
@[inline] def roundDown (total last least : Nat) : Nat :=
  if least ≤ last then min least (total - last + 1) else least

def lastWeight (terms : Terms) : Nat := terms.getLast?.elim 0 (·.1)

theorem roundDown_le {terms : Terms} {least : Nat} :
    roundDown (totalWeight terms) (lastWeight terms) least ≤ weigh a terms ↔
      least ≤ weigh a terms := by
  obtain rfl | ⟨others, last, rfl⟩ := terms.eq_nil_or_concat
  · simp only [roundDown, lastWeight, List.getLast?_nil, Option.elim]; grind
  have := weigh_le a others
  simp [roundDown, lastWeight, totalWeight] at *
  grind

/-! ## Machines -/

/-- One value of a variable: how it moves a state on, and what it adds to the measure. -/
structure Choice (μ : Type) where
  move : μ
  gain : Nat

structure Step (μ : Type) where
  var : Nat
  off : Choice μ
  on : Choice μ

def Step.choice (s : Step μ) (a : Assignment) : Choice μ := if a s.var then s.on else s.off

def accepts (next : μ → K → Option K) (a : Assignment) : List (Step μ) → K → Bool
  | [], _ => true
  | s :: rest, state => (next (s.choice a).move state).any (accepts next a rest)

def gains (a : Assignment) (steps : List (Step μ)) : Nat := (steps.map (·.choice a |>.gain)).sum

/-- It need only be right about the assignments that have the property `given`. -/
structure Machine (next : μ → K → Option K) (L : Type) (given goal : Assignment → Prop) where
  first : L
  start : K
  /-- The layout after a variable, and each value's move, unless that goes wrong. -/
  plan : L → Nat → Option (L × (Bool → μ))
  done : L → Bool
  /-- What is true of each state that the assignment passes through. -/
  Tracks : Assignment → L → K → Prop
  tracks_start : ∀ a, given a → Tracks a first start
  tracks_next : ∀ {a l v l' move state}, plan l v = some (l', move) → Tracks a l state →
    (next (move (a v)) state).elim (¬goal a) (Tracks a l')
  tracks_done : ∀ {a l state}, done l → Tracks a l state → goal a

namespace Machine

variable {next : μ → K → Option K} {next' : μ' → K' → Option K'} 
  {given goal goal' : Assignment → Prop}

/-- The steps for these variables. The measure's terms are in their order. -/
def steps (m : Machine next L given goal) (l : L) (measure : Terms) :
    List Nat → Option (List (Step μ))
  | [] => if m.done l ∧ measure = [] then some [] else none
  | v :: order => (m.plan l v).bind fun (l', move) =>
    let step : Step μ :=
      ⟨v, ⟨move false, gain v false measure⟩, ⟨move true, gain v true measure⟩⟩
    (m.steps l' (past v measure) order).map (step :: ·)

theorem steps_spec {m : Machine next L given goal} {l : L} {measure : Terms} {order : List Nat}
    {steps : List (Step μ)} (ok : m.steps l measure order = some steps) :
    steps.map (·.var) = order ∧ ∀ a, gains a steps = weigh a measure ∧
      ∀ state, m.Tracks a l state → (accepts next a steps state ↔ goal a) := by
  induction order generalizing l measure steps with
  | nil =>
    obtain ⟨⟨done, rfl⟩, ⟨⟩⟩ := Option.ite_none_right_eq_some.1 ok
    exact ⟨rfl, fun a => ⟨rfl, fun _ h => iff_of_true rfl (m.tracks_done done h)⟩⟩
  | cons v order ih =>
    obtain ⟨⟨l', move⟩, planned, mapped⟩ := Option.bind_eq_some_iff.1 ok
    obtain ⟨rest, others, rfl⟩ := Option.map_eq_some_iff.1 mapped
    obtain ⟨rfl, later⟩ := ih others
    refine ⟨rfl, fun a => ?_⟩
    have choice : Step.choice ⟨v, ⟨move false, gain v false measure⟩,
        ⟨move true, gain v true measure⟩⟩ a = ⟨move (a v), gain v (a v) measure⟩ := by
      cases h : a v <;> simp [Step.choice, h]
    refine ⟨?_, fun state tracks => ?_⟩
    · rw [weigh_eq_gain v, ← (later a).1, gains, List.map_cons, choice]; rfl
    have := m.tracks_next planned tracks
    rw [accepts, choice]
    cases found : next (move (a v)) state <;> rw [found] at this
    · exact iff_of_false nofun this
    · exact (later a).2 _ this

@[inline] def both (next : μ → K → Option K) (next' : μ' → K' → Option K') (move : μ × μ')
    (state : K × K') : Option (K × K') :=
  (next move.1 state.1).bind fun first => (next' move.2 state.2).map (first, ·)

/-- Two machines side by side. The second may take the goal of the first for granted. -/
def and {given' : Assignment → Prop} (m : Machine next L given goal)
    (m' : Machine next' L' given' goal')
    (grants : ∀ a, given a → goal a → given' a) :
    Machine (both next next') (L × L') given fun a => goal a ∧ goal' a where
  first := (m.first, m'.first)
  start := (m.start, m'.start)
  plan l v := (m.plan l.1 v).bind fun (one, move) => (m'.plan l.2 v).map fun (other, move') =>
    ((one, other), fun value => (move value, move' value))
  done l := m.done l.1 && m'.done l.2
  Tracks a l state := m.Tracks a l.1 state.1 ∧ (goal a → m'.Tracks a l.2 state.2)
  tracks_start a h := ⟨m.tracks_start a h, fun met => m'.tracks_start a (grants a h met)⟩
  tracks_next planned tracks := by
    obtain ⟨_, one, planned⟩ := Option.bind_eq_some_iff.1 planned
    obtain ⟨_, other, ⟨⟩⟩ := Option.map_eq_some_iff.1 planned
    have one := m.tracks_next one tracks.1
    have other := fun met => m'.tracks_next other (tracks.2 met)
    revert one other
    dsimp only [both]
    cases next _ _ <;> cases next' _ _ <;> simp +contextual
  tracks_done done tracks :=
    have done := Bool.and_eq_true_iff.1 done
    have met := m.tracks_done done.1 tracks.1
    ⟨met, m'.tracks_done done.2 (tracks.2 met)⟩

def cast (m : Machine next L given goal) (same : ∀ a, goal a ↔ goal' a) :
    Machine next L given goal' :=
  { m with
    tracks_next := fun planned tracks => by simpa only [same] using m.tracks_next planned tracks
    tracks_done := fun done tracks => (same _).1 (m.tracks_done done tracks) }

end Machine

/-- A machine with any type of state, so that any number of them can go side by side. -/
structure AnyMachine (given goal : Assignment → Prop) where
  {K μ L : Type}
  [equal : DecidableEq K]
  hash : K → UInt64
  {next : μ → K → Option K}
  machine : Machine next L given goal

def AnyMachine.and {given goal goal' : Assignment → Prop} (m : AnyMachine given goal)
    (m' : AnyMachine given goal') : AnyMachine given fun a => goal a ∧ goal' a :=
  have := m.equal
  have := m'.equal
  ⟨fun state => mixHash (m.hash state.1) (m'.hash state.2), m.machine.and m'.machine fun _ h _ => h⟩

end Boardproof.Sweep
