import Boardproof.Proof.Connections
import Boardproof.Search.Circuit
/-!
# Connections in a search

A connection fails if even the links that may yet be open leave two nodes apart that are surely
present. It holds if the links that are surely open join all the nodes that may be present.
-/

namespace Boardproof.Search

open Ending

variable {M : Model} {a : Assignment} {k : Known} {c : Connection}

def Known.truth (k : Known) (placements : Nat) (l : Literal) : Truth :=
  let value (known : Bool) : Truth := if known = l.positive then .yes else .no
  if placements ≤ l.var then
    let gate := k.gates.getD l.var .unknown
    if gate = .yes then value true else if gate = .no then value false else .unknown
  else if k.yes.has l.var then value true
  else if k.no.has l.var then value false
  else .unknown

theorem Known.Fits.truth (fits : k.Fits a) (placements : Nat) (l : Literal) :
    (k.truth placements l = .yes → l.value a) ∧ (k.truth placements l = .no → ¬l.value a) := by
  have := fits.yes l.var
  have := fits.no l.var
  have := fits.gates l.var
  simp only [Known.truth, Literal.value]
  grind

def spread : List Link → Bits → Bits
  | [], s => s
  | link :: rest, s =>
    spread rest <|
      if s.has link.one == s.has link.other then s else (s.insert link.one).insert link.other

def isClosed (links : List Link) (s : Bits) : Bool :=
  links.all fun link => s.has link.one == s.has link.other

/-- The nodes that these links lead to from `s`. -/
def flood (links : List Link) : (rounds : Nat) → Bits → Bits
  | 0, s => s
  | rounds + 1, s => if isClosed links s then s else flood links rounds (spread links s)

theorem flood_induction {P : Nat → Prop} {links : List Link}
    (closed : ∀ link ∈ links, P link.one ↔ P link.other) (rounds : Nat) {s : Bits}
    (start : ∀ i, s.has i → P i) : ∀ i, (flood links rounds s).has i → P i := by
  fun_induction flood links rounds s with
  | case1 | case2 => exact start
  | case3 _ s _ ih =>
    refine ih ?_
    clear ih ‹¬_›
    fun_induction spread links s with
    | case1 => exact start
    | case2 link rest s ih =>
      refine ih (fun link mem => closed link (.tail _ mem)) fun i => ?_
      have := closed link (.head _)
      split
      · exact start i
      · simp only [Bits.has_insert]; grind

/-- What is known of a connection's nodes, and of any literal. -/
structure View (c : Connection) where
  nodes : Array Truth
  literal : Literal → Truth

namespace View

@[inline] def of (c : Connection) (k : Known) (placements : Nat) : View c :=
  ⟨c.nodes.map (k.truth placements), k.truth placements⟩

@[inline] def node (view : View c) (i : Nat) : Truth := view.nodes.getD i .no

/-- The links all of whose parts pass the test. -/
@[inline] def links (view : View c) (test : Truth → Bool) : List Link :=
  c.links.filter fun link => test (view.node link.one) && test (view.node link.other) &&
    link.literals.all fun l => test (view.literal l)

@[inline] def first? (view : View c) : Option Nat := view.nodes.findIdx? (· = .yes)

@[inline] def reach (view : View c) (test : Truth → Bool) (start : Nat) : Bits :=
  flood (view.links test) c.nodes.size (Bits.empty.insert start)

@[inline] def truth (view : View c) : Truth :=
  let all := List.range c.nodes.size
  match view.first? with
  | none => if all.all (view.node · = .no) then .yes else .unknown
  | some start =>
    let possible := view.links (· ≠ .no)
    let far := flood possible c.nodes.size (Bits.empty.insert start)
    if (all.any fun i => view.node i = .yes && !far.has i) ∧
        view.node start = .yes ∧ far.has start ∧ isClosed possible far then .no
    else if view.nodes.contains .unknown then .unknown
    else
      let near := view.reach (· = .yes) start
      if all.all fun i => view.node i = .no || near.has i then .yes else .unknown

theorem truth_sound {placements : Nat} (fits : k.Fits a) :
    ((of c k placements).truth = .yes → c.Holds a) ∧
      ((of c k placements).truth = .no → ¬c.Holds a) := by
  have nodes (i) : ((of c k placements).node i = .yes → c.Present a i) ∧
      ((of c k placements).node i = .no → ¬c.Present a i) := by
    by_cases lt : i < c.nodes.size
    · simpa [of, node, Connection.Present, lt] using fits.truth placements c.nodes[i]
    · simp [of, node, Connection.Present, lt]
  have literals : ∀ l, ((of c k placements).literal l = .yes → l.value a) ∧
    ((of c k placements).literal l = .no → ¬l.value a) := fits.truth placements
  generalize of c k placements = view at *
  have listed {i} (h : c.Present a i) : i ∈ List.range c.nodes.size := List.mem_range.2 h.lt
  unfold truth
  dsimp only
  split
  · split
    next none =>
      exact ⟨fun _ _ _ i _ h =>
        absurd h ((nodes i).2 (by simpa using List.all_eq_true.1 none i (listed h))),
        nofun⟩
    next => exact ⟨nofun, nofun⟩
  rename_i start _
  split
  next apart =>
    generalize flood _ _ _ = far at apart
    obtain ⟨outside, first, inside, closed⟩ := apart
    obtain ⟨i, -, outside⟩ := List.any_eq_true.1 outside
    simp only [Bool.and_eq_true, decide_eq_true_eq, Bool.not_eq_true'] at outside
    refine ⟨nofun, fun _ holds => ?_⟩
    have := holds far.has ?_ start i ((nodes start).1 first) ((nodes i).1 outside.1)
    · simp [inside, outside.2] at this
    rintro _ _ one other ⟨link, mem, rfl, rfl, all⟩
    refine beq_iff_eq.1 (List.all_eq_true.1 closed link (List.mem_filter.2 ⟨mem, ?_⟩))
    simp only [Bool.and_eq_true, decide_eq_true_eq, List.all_eq_true] at all ⊢
    exact ⟨⟨((nodes _).2 · one), ((nodes _).2 · other)⟩, fun l h no => (literals l).2 no (all l h)⟩
  split
  · exact ⟨nofun, nofun⟩
  split
  next joined =>
    refine ⟨fun _ side kept => ?_, nofun⟩
    have same (i) (h : c.Present a i) : side i = side start := by
      refine flood_induction (P := (side · = side start)) (links := view.links (· = .yes))
        (fun link mem => ?_) c.nodes.size (s := Bits.empty.insert start) (by simp) i ?_
      · obtain ⟨mem, sure⟩ := List.mem_filter.1 mem
        simp only [Bool.and_eq_true, decide_eq_true_eq, List.all_eq_true] at sure
        rw [kept _ _ ((nodes _).1 sure.1.1) ((nodes _).1 sure.1.2)
          ⟨link, mem, rfl, rfl, List.all_eq_true.2 fun l h => (literals l).1 (sure.2 l h)⟩]
      · exact (Bool.or_eq_true_iff.1 (List.all_eq_true.1 joined i (listed h))).resolve_left
          fun no => (nodes i).2 (of_decide_eq_true no) h
    exact fun i j hi hj => (same i hi).trans (same j hj).symm
  next => exact ⟨nofun, nofun⟩

/-- The variables by which the group of the first node might grow. Nothing rests on it. -/
def border (view : View c) : List Nat :=
  view.first?.elim [] fun start =>
    let near := view.reach (· = .yes) start
    ((view.links (· ≠ .no)).filter fun link => near.has link.one != near.has link.other).flatMap
      fun link => (c.nodes[link.one]! :: c.nodes[link.other]! :: link.literals).map (·.var)

end View

/-- A model's connections, with the gates that they read. -/
structure Graphs where
  connections : List Connection
  placements : Nat
  gates : Gates
  size : Nat

namespace Graphs

def of (M : Model) : Graphs :=
  let gates := gatesUnder M (M.connections.flatMap (·.literals))
  ⟨M.connections, M.placements, .of M gates, if gates.isEmpty then 0 else M.variables⟩

def truth (g : Graphs) (yes no : Bits) : Truth :=
  let k := (Known.start g.size yes no).learn g.gates
  let each := g.connections.map fun c => (View.of c k g.placements).truth
  if .no ∈ each then .no else if .unknown ∈ each then .unknown else .yes

theorem truth_sound {yes no : Bits} (gates : M.GatesHold a) (fits : Known.Fits ⟨yes, no, #[]⟩ a) :
    ((of M).truth yes no = .yes → ∀ c ∈ M.connections, c.Holds a) ∧
      ((of M).truth yes no = .no → ¬∀ c ∈ M.connections, c.Holds a) := by
  have each (c : Connection) := View.truth_sound (c := c) (placements := M.placements) <|
    (Known.start_fits (size := (of M).size) fits).learn gates
      (gatesUnder M (M.connections.flatMap (·.literals)))
  unfold truth
  dsimp only
  split
  next fails =>
    obtain ⟨c, mem, no⟩ := List.mem_map.1 fails
    exact ⟨nofun, fun _ all => (each c).2 no (all c mem)⟩
  split
  · exact ⟨nofun, nofun⟩
  rename_i notNo notUnknown
  refine ⟨fun _ c mem => (each c).1 ?_, nofun⟩
  have (t : Truth) : t ≠ .no → t ≠ .unknown → t = .yes := by cases t <;> simp
  exact this _ (fun h => notNo (List.mem_map.2 ⟨c, mem, h⟩))
    fun h => notUnknown (List.mem_map.2 ⟨c, mem, h⟩)

def border (g : Graphs) (yes no : Bits) : Bits :=
  let k := (Known.start g.size yes no).learn g.gates
  .ofList (g.connections.flatMap fun c => (View.of c k g.placements).border)

end Graphs
end Boardproof.Search
