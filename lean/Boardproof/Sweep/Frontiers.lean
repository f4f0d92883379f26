import Boardproof.Sweep.Events
import Boardproof.Sweep.Machine
/-!
# The machine for a connection

Its state is the frontier, and the values that later events still need. A node leaves the frontier
after its last event, or when a row has let it have its second and last link. So the frontier of a
route is just the ends of its fragments.
-/

namespace Boardproof.Sweep.Frontiers

structure Layout where
  /-- The events to come, in the order in which their literals are decided. -/
  pending : List Event
  /-- The decided variables that they read. -/
  remembered : List Nat

structure State where
  /-- Those of the remembered variables that are true. -/
  trues : List Nat
  frontier : Frontier

/-- An event, and those of its nodes that have no later one, or have at most two links. -/
structure Action where
  event : Event
  last : List Nat
  capped : List Nat

structure Move where
  /-- The variable, if it is true. -/
  new : List Nat
  actions : List Action
  kept : List Nat

def Action.run (action : Action) (happens : Bool) (f : Frontier) : Option Frontier :=
  if happens then
    let full := action.capped.filter f.mentions
    (f.join action.event.nodes).bind fun g => (full ++ action.last).foldlM Frontier.retire g
  else action.last.foldlM Frontier.retire f

def runAll (trues : List Nat) : List Action → Frontier → Option Frontier
  | [], f => some f
  | action :: rest, f =>
    (action.run (action.event.happens (has · trues)) f).bind (runAll trues rest)

def next (m : Move) (s : State) : Option State :=
  let trues := m.new ++ s.trues
  (runAll trues m.actions s.frontier).map (⟨trues.filter (has · m.kept), ·⟩)

def actions (capped : Nat → Bool) (later : List Event) : List Event → List Action
  | [] => []
  | e :: ready =>
    ⟨e, e.nodes.filter fun n => !(ready.any (has n ·.nodes) || later.any (has n ·.nodes)),
      e.nodes.filter capped⟩ :: actions capped later ready

variable {a : Assignment} {capped : Nat → Bool} {goal : Prop} {f : Frontier}

structure Tracks (a : Assignment) (capped : Nat → Bool) (goal : Prop) (pending : List Event)
    (f : Frontier) : Prop where
  allows : f.Allows (happened pending a) ↔ goal
  live : ∀ n, f.mentions n → ∃ e ∈ pending, n ∈ e.nodes
  room : ∀ n, capped n → touches n (happened pending a) + (if f.mentions n then 1 else 0) ≤ 2

theorem Tracks.retire {pending : List Event} {nodes : List Nat}
    (allows : f.Allows (happened pending a) ↔ goal)
    (gone : ∀ n ∈ nodes, touches n (happened pending a) = 0)
    (live : ∀ n, f.mentions n → n ∉ nodes → ∃ e ∈ pending, n ∈ e.nodes)
    (room : ∀ n, capped n → touches n (happened pending a) + (if f.mentions n then 1 else 0) ≤ 2) :
    (nodes.foldlM Frontier.retire f).elim (¬goal) (Tracks a capped goal pending) := by
  have spec := Frontier.retireAll_spec (f := f) (nodes := nodes) (later := happened pending a)
    fun n mem => by simpa [touches] using gone n mem
  revert spec
  cases nodes.foldlM Frontier.retire f with
  | none => exact fun no => mt allows.2 no
  | some g =>
    refine fun ⟨same, fewer⟩ => ⟨same.trans allows, fun n h => live n (fewer n h).1 (fewer n h).2,
      fun n h => ?_⟩
    have := room n h
    have := fewer n
    clear gone live room fewer
    grind

theorem Tracks.run {e : Event} {pending : List Event} {last : List Nat}
    (tracks : Tracks a capped goal (e :: pending) f)
    (isLast : ∀ n, n ∈ last ↔ n ∈ e.nodes ∧ ∀ later ∈ pending, n ∉ later.nodes) :
    (Action.run ⟨e, last, e.nodes.filter capped⟩ (e.happens a) f).elim (¬goal)
      (Tracks a capped goal pending) := by
  obtain ⟨allows, live, room⟩ := tracks
  have gone (n) (mem : n ∈ last) : touches n (happened pending a) = 0 := by
    simpa +contextual [touches, happened] using fun later h _ => ((isLast n).1 mem).2 later h
  have stays (n) (h : f.mentions n ∨ n ∈ e.nodes) (no : n ∉ last) : ∃ e ∈ pending, n ∈ e.nodes := by
    have := live n
    have := isLast n
    clear allows live room gone isLast
    grind
  unfold Action.run
  split
  next happens =>
    rw [show happened (e :: pending) a = e.nodes :: happened pending a by simp [happened, happens]]
      at allows room
    simp only [touches, List.countP_cons, decide_eq_true_eq] at room
    have spec := Frontier.join_spec (f := f) (nodes := e.nodes) (later := happened pending a)
    revert spec
    cases f.join e.nodes with
    | none => exact fun no => mt allows.2 no
    | some g =>
      refine fun ⟨same, more⟩ => Tracks.retire (same.trans allows) (fun n mem => ?_)
        (fun n h no => stays n (more n h) fun h => no (List.mem_append_right _ h)) fun n h => ?_
      · obtain mem | mem := List.mem_append.1 mem
        · simp only [List.mem_filter] at mem
          have := room n mem.1.2
          rw [if_pos mem.1.1, if_pos mem.2] at this
          exact show List.countP _ _ = 0 by omega
        · exact gone n mem
      · have := room n h
        have := more n
        clear room more live stays gone isLast
        simp only [touches]
        grind
  next quiet =>
    rw [show happened (e :: pending) a = happened pending a by simp [happened, quiet]]
      at allows room
    exact Tracks.retire allows gone (fun n h => stays n (.inl h)) room

theorem Tracks.runAll {ready later : List Event} {trues : List Nat}
    (known : ∀ e ∈ ready, e.happens (has · trues) = e.happens a)
    (tracks : Tracks a capped goal (ready ++ later) f) :
    (runAll trues (actions capped later ready) f).elim (¬goal) (Tracks a capped goal later) := by
  induction ready generalizing f with
  | nil => exact tracks
  | cons e ready ih =>
    have first := tracks.run (last := e.nodes.filter fun n =>
      !(ready.any (has n ·.nodes) || later.any (has n ·.nodes))) (by simp [or_imp, forall_and])
    rw [actions, Frontiers.runAll, known e (.head _)]
    revert first
    cases Action.run _ _ f
    · exact id
    · exact ih fun e h => known e (.tail _ h)

/-- The events are in the order in which their literals are decided. -/
def machine (rows : List Threshold) (events : List Event) :
    Machine next Layout (fun a => ∀ row ∈ rows, row.Holds a)
      fun a => OneCluster (happened events a) where
  first := ⟨events, []⟩
  start := ⟨[], .growing []⟩
  plan l v :=
    let decided := v :: l.remembered
    let isReady (e : Event) := e.literals.all (·.var ∈ decided)
    let later := l.pending.dropWhile isReady
    let kept := decided.filter fun u => later.any (·.literals.any (·.var = u))
    let actions := actions (isCapped rows events) later (l.pending.takeWhile isReady)
    some (⟨later, kept⟩, fun value => ⟨if value then [v] else [], actions, kept⟩)
  done l := l.pending.isEmpty
  Tracks a l s := (∀ u, u ∈ s.trues ↔ u ∈ l.remembered ∧ a u) ∧
    Tracks a (isCapped rows events) (OneCluster (happened events a)) l.pending s.frontier
  tracks_start a hold := ⟨by simp, .rfl, nofun, fun _ capped => touches_le capped hold⟩
  tracks_done {a l s} done := fun ⟨_, allows, live, _⟩ => by
    rw [List.isEmpty_iff.1 done] at allows live
    refine allows.1 ?_
    cases h : s.frontier with
    | complete => rfl
    | growing blocks =>
      refine fun _ _ => ⟨true, fun n mem => ?_⟩
      simpa using live n (by simpa [h, Frontier.mentions, happened] using mem)
  tracks_next {a l v _ _ s} planned := fun ⟨values, tracks⟩ => by
    cases planned
    have trues (u) : u ∈ (if a v then [v] else []) ++ s.trues ↔ u ∈ v :: l.remembered ∧ a u := by
      have := values u
      clear values tracks
      grind
    rw [← List.takeWhile_append_dropWhile (l := l.pending)
      (p := (·.literals.all (·.var ∈ v :: l.remembered)))] at tracks
    have ran := tracks.runAll (trues := (if a v then [v] else []) ++ s.trues) fun e mem => by
      have ready := List.all_eq_true.1 (List.all_eq_true.1 List.all_takeWhile e mem)
      rw [Bool.eq_iff_iff, Event.happens, Event.happens, List.all_eq_true, List.all_eq_true]
      refine forall_congr' fun m => forall_congr' fun h => ?_
      have : has m.var ((if a v then [v] else []) ++ s.trues) = a m.var := by
        rw [Bool.eq_iff_iff, has_iff, trues, and_iff_right (of_decide_eq_true (ready m h))]
      simp only [Literal.value, this]
    dsimp only [next]
    revert ran
    cases runAll _ _ s.frontier
    · exact id
    refine fun tracks => ⟨fun u => ?_, tracks⟩
    simp only [List.mem_filter, has_iff, trues]
    exact ⟨fun h => ⟨h.2, h.1.2⟩, fun h => ⟨⟨h.1.1, h.2⟩, h.1⟩⟩

/-! ## States as arrays

A table holds many states for long, and a state of many small lists would scatter them over memory.
-/

def pushBlock (packed : Array Nat) (block : List Nat) : Array Nat :=
  (block.foldl (·.push <| · + 1) packed).push 0

/-- The true variables, and then unless the frontier is complete an empty block and its own. -/
def State.pack (s : State) : Array Nat :=
  let packed := pushBlock (.emptyWithCapacity 16) s.trues
  match s.frontier with
  | .complete => packed
  | .growing blocks => blocks.foldl pushBlock (pushBlock packed [])

@[inline] def unpackOne : Nat → Blocks → Blocks
  | 0, blocks => [] :: blocks
  | n + 1, blocks => blocks.modifyHead (n :: ·)

def State.unpack (packed : Array Nat) : State :=
  match packed.foldr unpackOne [] with
  | trues :: _ :: blocks => ⟨trues, .growing blocks⟩
  | blocks => ⟨blocks.headD [], .complete⟩

theorem State.unpack_pack (s : State) : unpack s.pack = s := by
  have one (packed block later) : (pushBlock packed block).foldr unpackOne later =
      packed.foldr unpackOne (block :: later) := by
    rw [pushBlock, Array.foldr_push]
    induction block generalizing packed with
    | nil => rfl
    | cons n block ih => rw [List.foldl_cons, ih, Array.foldr_push]; rfl
  have all (blocks : Blocks) (packed) : (blocks.foldl pushBlock packed).foldr unpackOne [] =
      packed.foldr unpackOne blocks := by
    induction blocks generalizing packed with
    | nil => rfl
    | cons block blocks ih => rw [List.foldl_cons, ih, one]
  obtain ⟨trues, blocks | _⟩ := s <;> simp only [unpack, pack, all, one] <;> rfl

def nextPacked (m : Move) (packed : Array Nat) : Option (Array Nat) :=
  (next m (.unpack packed)).map State.pack

def packedMachine (rows : List Threshold) (events : List Event) :
    Machine nextPacked Layout (fun a => ∀ row ∈ rows, row.Holds a)
      fun a => OneCluster (happened events a) :=
  let m := machine rows events
  { first := m.first, start := m.start.pack, plan := m.plan, done := m.done
    Tracks := fun a l packed => m.Tracks a l (.unpack packed)
    tracks_start := fun a hold => (State.unpack_pack _).symm ▸ m.tracks_start a hold
    tracks_done := m.tracks_done
    tracks_next := fun planned tracks => by
      have := m.tracks_next planned tracks
      revert this
      unfold nextPacked
      cases next _ _ <;> simp [State.unpack_pack] }

end Boardproof.Sweep.Frontiers
