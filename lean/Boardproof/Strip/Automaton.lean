import Boardproof.Proof.Confirmed
import Boardproof.Strip.Demands
import Boardproof.Strip.Outcomes
/-!
# From demands to layers

First the demands that can arise are numbered. Then the subset construction makes a deterministic
automaton, whose states are sets of those numbers, with one layer for each bit of a column. Both
are found by `explore`, about which nothing is proved, and each transition is checked afterwards.
-/
namespace Boardproof.Strip

/-! ## Exploring -/

/-- A state, and where each bit leads from it. -/
structure Node (σ τ : Type) where
  state : σ
  ifFalse : τ
  ifTrue : τ

@[inline] def Node.next {σ τ : Type} (node : Node σ τ) (b : Bool) : τ :=
  if b then node.ifTrue else node.ifFalse

/-- States in the order in which they were met. -/
structure Numbering (σ : Type) [BEq σ] [Hashable σ] where
  states : Array σ := #[]
  numbers : Std.HashMap σ Nat := {}
  deriving Inhabited

@[specialize] def number {σ : Type} [BEq σ] [Hashable σ] (state : σ) : StateM (Numbering σ) Nat :=
  modifyGet fun ⟨states, numbers⟩ =>
    match numbers[state]? with
    | some found => (found, ⟨states, numbers⟩)
    | none => (states.size, ⟨states.push state, numbers.insert state states.size⟩)

/-- Go round a cycle of layers until no state is new. `next` numbers states of the next layer. -/
@[specialize] def explore {σ τ : Type} [BEq σ] [Hashable σ] (layers : Nat) (first : Numbering σ)
    (next : σ → Bool → StateM (Numbering σ) τ) : Array (Array (Node σ τ)) := Id.run do
  let mut met := (Array.replicate layers {}).set! 0 first
  let mut nodes : Array (Array (Node σ τ)) := .replicate layers #[]
  let mut layer := 0
  repeat
    let fresh := met[layer]!.states.extract nodes[layer]!.size
    if fresh.isEmpty then break
    let following := (layer + 1) % layers
    let (targets, others) := met.swapAt! following {}
    let (found, targets) := StateT.run (m := Id) (s := targets) <| fresh.mapM fun state =>
      return ⟨state, ← next state false, ← next state true⟩
    met := others.set! following targets
    nodes := nodes.modify layer (· ++ found)
    layer := following
  return nodes

/-! ## Numbered demands -/

abbrev Table := Array (Node Demand (Option (List Nat)))

/-- The numbers of the demands that are open. -/
abbrev State := List Nat

def withoutRepeats : List Nat → List Nat
  | a :: b :: rest => if a = b then withoutRepeats (b :: rest) else a :: withoutRepeats (b :: rest)
  | short => short

theorem mem_withoutRepeats {i : Nat} {items : List Nat} : i ∈ withoutRepeats items ↔ i ∈ items := by
  fun_induction withoutRepeats items <;> grind

def State.of (numbers : List Nat) : State := withoutRepeats numbers.mergeSort

namespace Table
variable (table : Table) {word : List Bool} {b : Bool}

def demand (i : Nat) : Demand := table[i]?.elim default (·.state)

@[inline] def next (b : Bool) (i : Nat) : Option (List Nat) :=
  if h : i < table.size then table[i].next b else some []

def Sound : Prop := ∀ node ∈ table, ∀ b, (node.next b).map (·.map table.demand) = node.state.step b

instance : Decidable table.Sound := by unfold Sound; infer_instance

def Meets (state : State) (word : List Bool) : Prop := ∀ i ∈ state, (table.demand i).Holds word

theorem meets_of {numbers : List Nat} : table.Meets (.of numbers) word ↔ table.Meets numbers word := by
  simp [Meets, State.of, mem_withoutRepeats]

/-- What these demands leave after a bit, together with those that are `left` already. -/
def step (b : Bool) (left : List Nat) : State → Option State
  | [] => some (.of left)
  | i :: rest =>
    match table.next b i with
    | none => none
    | some more => step b (more.reverseAux left) rest

variable {table}

theorem Sound.next (sound : table.Sound) {i : Nat} : (table.demand i).Holds (b :: word) ↔
    ∃ more, table.next b i = some more ∧ table.Meets more word := by
  unfold Table.next
  split
  next h =>
    rw [show table.demand i = table[i].state by simp [demand, h], ← Demand.allHold_step,
      ← sound _ (table.getElem_mem h)]
    cases table[i].next b <;> simp [Demand.AllHold, Meets]
  next h => simp [demand, h, Meets, default, Demand.Holds]

theorem Sound.step (sound : table.Sound) {state left : List Nat} :
    (∃ after, table.step b left state = some after ∧ table.Meets after word) ↔
      table.Meets left word ∧ table.Meets state (b :: word) := by
  induction state generalizing left with
  | nil => simpa [Table.step, meets_of] using fun _ => nofun
  | cons i rest ih =>
    rw [Table.step, Meets.eq_1 _ (i :: rest), List.forall_mem_cons, sound.next]
    cases table.next b i with
    | none => simp
    | some more => simp only [ih]; simp [Meets, or_imp, forall_and, and_assoc, and_left_comm]

end Table

def tabulate (demands : List Demand) : Read { found : Table × State //
    found.1.Sound ∧ ∀ word, found.1.Meets found.2 word ↔ ∀ d ∈ demands, d.Holds word } := do
  let (start, first) := StateT.run (m := Id) (demands.mapM number) {}
  let table : Table := (explore 1 first fun d b => (d.step b).mapM (·.mapM number))[0]!
  let ⟨sound⟩ ← confirm table.Sound "a demand has a wrong transition"
  let ⟨same⟩ ← confirm (start.map table.demand = demands) "a demand has a wrong number"
  return ⟨(table, .of start), sound, fun word => by rw [Table.meets_of, ← same]; simp [Table.Meets]⟩

/-! ## Layers -/

abbrev Nodes := Array (Node State Nat)

/-- A number that is no state's. -/
def failure : Nat := 2 ^ 62

/-- A word costs `sign` times its weight. -/
structure Costs where
  sign : Int
  weights : List Nat
  /-- As in `Outcome.Describes`. -/
  tight : Bool

def Costs.of (costs : Costs) (index : Nat) (word : List Bool) : Int :=
  costs.sign * weigh costs.weights index word

namespace Table
variable (table : Table) (costs : Costs)

def Accepts (nodes : Nodes) (state : Nat) (word : List Bool) : Prop :=
  ∃ demands, nodes[state]?.map (·.state) = some demands ∧ table.Meets demands word

def Leads (nodes following : Nodes) : Prop :=
  ∀ node ∈ nodes, ∀ b, table.step b [] node.state = following[node.next b]?.map (·.state)

instance (nodes following : Nodes) : Decidable (table.Leads nodes following) :=
  decidable_of_iff (nodes.all fun node => decide (∀ b,
    table.step b [] node.state = following[node.next b]?.map (·.state)))
    (by simp only [Leads, Array.all_eq_true_iff_forall_mem, decide_eq_true_eq])

/-- For each state at this index of a column, `v` has the outcome of its words of this length. -/
def Tallies (nodes : Nodes) (index length : Nat) (v : Outcomes) : Prop :=
  ∀ state, (v.at state).Describes costs.tight
    (fun word => word.length = length ∧ table.Accepts nodes state word) (costs.of index)

def final (nodes : Nodes) : Outcomes :=
  nodes.map fun node =>
    if node.state.all (table.demand · |>.accepts) then .best 0 1
    else if costs.tight then .none else .best 0 0

theorem tallies_final (nodes : Nodes) : table.Tallies costs nodes 0 0 (table.final costs nodes) := by
  intro state
  simp only [Outcomes.at, Array.getD_eq_getD_getElem?, final, Array.getElem?_map, Accepts,
    List.length_eq_zero_iff]
  cases nodes[state]? with
  | none => simp [Outcome.Describes]
  | some node =>
    have free : costs.of 0 [] = 0 := by simp [Costs.of, weigh]
    have accepts : node.state.all (table.demand · |>.accepts) ↔ table.Meets node.state [] := by
      simp [Meets, Demand.accepts_iff]
    simp only [Option.map_some, Option.getD_some, Option.some.injEq, exists_eq_left', accepts]
    repeat' split
    · exact ⟨by grind, ⟨[[]], by simp, by grind, rfl⟩, [], by grind⟩
    · exact fun _ => by grind
    · exact ⟨by grind, ⟨[], by simp, by grind, rfl⟩, [], by grind⟩

def layerOf (nodes : Nodes) (index : Nat) : Layer where
  next := nodes.map fun node => (node.ifFalse, node.ifTrue)
  cost := costs.sign * costs.weights.getD (index % costs.weights.length) 0

variable {table costs}

theorem Tallies.pass {nodes following : Nodes} {index length : Nat} {v : Outcomes}
    (after : table.Tallies costs following (index + 1) length v) (sound : table.Sound)
    (leads : table.Leads nodes following) :
    table.Tallies costs nodes index (length + 1) ((layerOf costs nodes index).pass v) := by
  intro state
  rw [Layer.at_pass, layerOf, Array.getElem?_map]
  cases found : nodes[state]? with
  | none => simp [Outcome.Describes, Accepts, found]
  | some node =>
    have accepts (b : Bool) (word : List Bool) :
        table.Accepts nodes state (b :: word) ↔ table.Accepts following (node.next b) word := by
      simp only [Accepts, ← leads node (Array.mem_of_getElem? found), sound.step, found]
      simp [Meets]
    have ifFalse := (after node.ifFalse).image (g := costs.of index) (false :: ·) 0 (by simp)
      (by simp [Costs.of, weigh])
    have ifTrue := (after node.ifTrue).image (g := costs.of index) (true :: ·)
      (layerOf costs nodes index).cost (by simp)
      (by simp [Costs.of, weigh, layerOf, Int.mul_add, Int.add_comm])
    rw [Outcome.shift_zero] at ifFalse
    refine (ifFalse.add ifTrue (by grind)).congr fun word => ?_
    rcases word with _ | ⟨_ | _, rest⟩ <;> simp [accepts, Node.next]

/-- The layers from this index to the end of the column, after which `first` comes again. -/
def link (sound : table.Sound) (first : Nodes) (index : Nat) : (rest : List Nodes) →
    Read { layers // ∀ length v, table.Tallies costs first (index + rest.length) length v →
      table.Tallies costs (rest.headD first) index (length + rest.length) (passes layers v) }
  | [] => pure ⟨[], fun _ _ h => h⟩
  | nodes :: rest => do
    let ⟨leads⟩ ← confirm (table.Leads nodes (rest.headD first)) "a state has a wrong transition"
    let ⟨layers, later⟩ ← link sound first (index + 1) rest
    return ⟨layerOf costs nodes index :: layers, fun length v h =>
      (later length v (Nat.add_right_comm .. ▸ h)).pass sound leads⟩

end Table

/-- The layers of one column of `bits` bits. State 0 is the start. -/
structure Automaton (demands : List Demand) (costs : Costs) (bits : Nat) where
  column : List Layer
  final : Outcomes
  describes : ∀ columns, ((Nat.repeat (passes column) columns final).at 0).Describes costs.tight
    (fun word => word.length = columns * bits ∧ ∀ d ∈ demands, d.Holds word) (costs.of 0)

def Automaton.build (demands : List Demand) (costs : Costs) (bits : Nat) :
    Read (Automaton demands costs bits) := do
  let ⟨(table, start), sound, meets⟩ ← tabulate demands
  let all : List Nodes := Array.toList <| explore bits ((number start).run {}).2 fun state b =>
    (table.step b [] state).elim (pure failure) number
  let first := all.headD #[]
  let ⟨column, linked⟩ ← table.link (costs := costs) sound first 0 all
  let ⟨length⟩ ← confirm (all.length = bits) "a layer is missing"
  let ⟨repeats⟩ ← confirm (bits % costs.weights.length = 0) "the weights do not fit a column"
  let ⟨starts⟩ ← confirm (first[0]?.map (·.state) = some start) "the start is not state 0"
  have tallies (columns : Nat) : table.Tallies costs first 0 (columns * bits)
      (Nat.repeat (passes column) columns (table.final costs first)) := by
    induction columns with
    | zero => exact (Nat.zero_mul bits).symm ▸ table.tallies_final costs first
    | succ columns ih =>
      have same : costs.of (0 + bits) = costs.of 0 := funext fun word => by
        rw [Costs.of, Costs.of, weigh_congr (j := 0) (by simpa using repeats)]
      have head : all.headD first = first := by unfold first; cases all <;> rfl
      rw [length, head] at linked
      exact Nat.succ_mul .. ▸ linked _ _ (by rwa [Table.Tallies, same])
  return ⟨column, table.final costs first, fun columns =>
    (tallies columns 0).congr fun word => by simp [Table.Accepts, starts, meets]⟩

end Boardproof.Strip
