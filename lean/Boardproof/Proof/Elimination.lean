import Boardproof.Proof.Confirmed
import Boardproof.Proof.Models
/-!
The circuit of a connection, by vertex elimination: "Connection" in `docs/specification/grounding.md`.

The nodes go one by one, and the neighbours of each are joined through it. A node is the *last* of
its group if it is present and joined to no later one. Steps may cite the row that there are not two
last nodes, so that row must follow from the connection.
-/
namespace Boardproof.Elimination

variable {a : Assignment} {M : Model} {nodes : Array Literal} {links : List Link} {k : Nat}

/-- The graph on the nodes from `k` on is connected. -/
def Remains (nodes : Array Literal) (k : Nat) (links : List Link) (a : Assignment) : Prop :=
  Connected (fun i => k ≤ i ∧ Connection.Present ⟨nodes, []⟩ a i)
    (Connection.Joins ⟨nodes, links⟩ a)

/-- Eliminating one node. `via i` says that it has an open link to the later node `i`. -/
theorem connected_step {present via : Nat → Prop} {old new : Nat → Nat → Prop}
    (connected : Connected (fun i => k ≤ i ∧ present i) old)
    (links : ∀ i j, k ≤ i → k ≤ j → old i j →
      k < i ∧ k < j ∧ new i j ∨ i = k ∧ via j ∨ j = k ∧ via i)
    (later : ∀ i, via i → k < i) (joined : ∀ i j, via i → via j → present k → i < j → new i j) :
    Connected (fun i => k + 1 ≤ i ∧ present i) new ∧
      (present k → (∀ i, via i → ¬present i) → ∀ i, k < i → ¬present i) := by
  constructor
  · intro side kept i j hi hj
    have ⟨own, agrees⟩ : ∃ own, ∀ f, via f → present f → present k → side f = own := by
      by_cases follower : ∃ f, via f ∧ present f
      · obtain ⟨f, hf, there⟩ := follower
        refine ⟨side f, fun g hg also here => ?_⟩
        have := kept f g ⟨later f hf, there⟩ ⟨later g hg, also⟩
        have := kept g f ⟨later g hg, also⟩ ⟨later f hf, there⟩
        have := joined f g hf hg here
        have := joined g f hg hf here
        clear connected links kept joined
        grind
      · exact ⟨true, fun f hf there => absurd ⟨f, hf, there⟩ follower⟩
    have := connected (fun i => if i = k then own else side i) (fun u v hu hv link => by
      have := links u v hu.1 hv.1 link
      have := kept u v
      clear connected links kept joined
      grind) i j ⟨by omega, hi.2⟩ ⟨by omega, hj.2⟩
    rwa [if_neg (by omega), if_neg (by omega)] at this
  · intro here alone i after there
    have := connected (· = k) (fun u v hu hv link => by
      have := links u v hu.1 hv.1 link
      clear connected links joined
      grind) k i ⟨Nat.le_refl k, here⟩ ⟨by omega, there⟩
    simp at this
    omega

variable (M) (table : Std.HashMap Threshold Nat)

def anyOf (ls : List Literal) :
    Read { l : Literal // ∀ a, M.GatesHold a → (l.value a ↔ ∃ m ∈ ls, m.value a) } :=
  match found : M.gate? table (.tidy ⟨ones ls, 1⟩) with
  | some l => pure ⟨l, fun _ gates => by
    rw [Model.gate?_value gates found, Threshold.tidy_holds]; simp [Threshold.Holds]⟩
  | none => reject "the kernel's grounding lacks a gate of a circuit"

def allOf (ls : List Literal) :
    Read { l : Literal // ∀ a, M.GatesHold a → (l.value a ↔ ls.all (·.value a)) } := do
  let ⟨l, means⟩ ← anyOf M table (ls.map (·.negate))
  return ⟨l.negate, fun a gates => by
    rw [Literal.value_negate, Bool.not_eq_true', ← Bool.not_eq_true, means a gates]; simp⟩

/-- Literals that are all true just when those of some path are. -/
def somePath (paths : List (List Literal)) : Read { ls : List Literal //
    ∀ a, M.GatesHold a → (ls.all (·.value a) ↔ ∃ path ∈ paths, path.all (·.value a)) } := do
  if empty : [] ∈ paths then return ⟨[], fun _ _ => iff_of_true rfl ⟨[], empty, rfl⟩⟩ else
  let ⟨pairs, firsts, each⟩ ← findAll paths _ (allOf M table)
  let ⟨l, means⟩ ← anyOf M table (pairs.map (·.2))
  return ⟨[l], fun a gates => by
    rw [List.all_cons, List.all_nil, Bool.and_true, means a gates, ← firsts, exists_mem_map,
      exists_mem_map]
    exact exists_congr fun pair => and_congr_right fun mem => each pair mem a gates⟩

/-- Take out node `k`. The result is the links that are left, and whether that node is a last
one. -/
def eliminate (nodes : Array Literal) (k : Nat) (links : List Link) :
    Read { result : List Link × Literal // ∀ a, M.GatesHold a → Remains nodes k links a →
      Remains nodes (k + 1) result.1 a ∧ (result.2.value a →
        Connection.Present ⟨nodes, []⟩ a k ∧
        ∀ i, k < i → ¬Connection.Present ⟨nodes, []⟩ a i) } := do
  let own := links.filter fun link => link.one = k ∨ link.other = k
  let far (link : Link) := max link.one link.other
  let ⟨⟨inside, onward⟩⟩ ← confirm
    (k < nodes.size ∧ ∀ link ∈ own, k < far link ∧ far link < nodes.size) "a link is malformed"
  let ⟨pairs, firsts, joined⟩ ← findAll (own.map far).eraseDups _ fun i =>
    somePath M table ((own.filter (far · = i)).map (·.literals))
  let ⟨followers, same, follows⟩ ← findAll pairs _ fun pair =>
    allOf M table (nodes[pair.1]! :: pair.2)
  let ⟨last, isLast⟩ ← allOf M table (nodes[k]! :: followers.map (·.2.negate))
  let bridges := pairs.flatMap fun one => (pairs.filter (one.1 < ·.1)).map fun other =>
    (⟨one.1, other.1, nodes[k]! :: one.2 ++ other.2⟩ : Link)
  return ⟨(bridges ++ links.filter fun link => link.one ≠ k ∧ link.other ≠ k, last), by
    intro a gates remains
    have present {i} (lt : i < nodes.size) :
        Connection.Present ⟨nodes, []⟩ a i ↔ nodes[i]!.value a := by
      simp [Connection.Present, lt]
    have ends (pair) (mem : pair ∈ pairs) : k < pair.1 ∧ pair.1 < nodes.size := by
      obtain ⟨link, listed, same⟩ :=
        List.mem_map.1 (List.mem_eraseDups.1 (firsts ▸ List.mem_map_of_mem mem))
      exact same ▸ onward link listed
    let via (i : Nat) := ∃ pair ∈ pairs, pair.1 = i ∧ pair.2.all (·.value a)
    have opens (link) (mem : link ∈ own) (all : link.literals.all (·.value a)) :
        via (far link) := by
      obtain ⟨pair, listed, same⟩ :=
        List.mem_map.1 (firsts.symm ▸ List.mem_eraseDups.2 (List.mem_map_of_mem (f := far) mem))
      exact ⟨pair, listed, same, (joined pair listed a gates).2
        ⟨_, List.mem_map_of_mem (List.mem_filter.2 ⟨mem, decide_eq_true same.symm⟩), all⟩⟩
    refine (connected_step (via := via) remains ?_ ?_ ?_).imp_right fun alone value => ?_
    · rintro _ _ one other ⟨link, mem, rfl, rfl, all⟩
      by_cases touches : link.one = k ∨ link.other = k
      · have found := opens link (List.mem_filter.2 ⟨mem, decide_eq_true touches⟩) all
        obtain h | h := touches
        · exact .inr (.inl ⟨h, (show far link = link.other by simp only [far]; omega) ▸ found⟩)
        · exact .inr (.inr ⟨h, (show far link = link.one by simp only [far]; omega) ▸ found⟩)
      · exact .inl ⟨by omega, by omega, link,
          List.mem_append_right _ (List.mem_filter.2 ⟨mem, decide_eq_true (by omega)⟩), rfl, rfl,
            all⟩
    · exact fun _ ⟨pair, mem, same, _⟩ => same ▸ (ends pair mem).1
    · rintro _ _ ⟨one, first, rfl, here⟩ ⟨other, second, rfl, there⟩ node less
      exact ⟨_, List.mem_append_left _ (List.mem_flatMap.2 ⟨one, first,
        List.mem_map_of_mem (List.mem_filter.2 ⟨second, decide_eq_true less⟩)⟩), rfl, rfl, by
          simp only [List.all_append, List.all_cons, (present inside).1 node, here, there]; rfl⟩
    · have ⟨node, nobody⟩ := List.forall_mem_cons.1 (List.all_eq_true.1 ((isLast a gates).1 value))
      refine ⟨(present inside).2 node, alone ((present inside).2 node) ?_⟩
      rintro _ ⟨pair, mem, rfl, all⟩ there
      obtain ⟨follower, listed, rfl⟩ := List.mem_map.1 (same.symm ▸ mem)
      have := (follows follower listed a gates).2 (by
        rw [List.all_cons, all, (present (ends _ mem).2).1 there]; rfl)
      simpa [this] using nobody _ (List.mem_map_of_mem listed)⟩

/-- For each of the next `count` nodes, whether it is a last one. -/
def lasts (nodes : Array Literal) :
    (count k : Nat) → (links : List Link) → Read { ls : List Literal //
    ∀ a, M.GatesHold a → Remains nodes k links a → ls.countP (·.value a) ≤ 1 ∧
      (0 < ls.countP (·.value a) → ∃ i, k ≤ i ∧ Connection.Present ⟨nodes, []⟩ a i) }
  | 0, _, _ => pure ⟨[], by simp⟩
  | count + 1, k, links => do
    let ⟨(left, last), step⟩ ← eliminate M table nodes k links
    let ⟨others, few⟩ ← lasts nodes count (k + 1) left
    return ⟨last :: others, fun a gates remains => by
      have ⟨remains, alone⟩ := step a gates remains
      have ⟨one, later⟩ := few a gates remains
      clear step few
      rw [List.countP_cons]
      split
      next value =>
        have := mt later fun ⟨i, after, there⟩ => (alone value).2 i after there
        exact ⟨by omega, fun _ => ⟨k, Nat.le_refl k, (alone value).1⟩⟩
      next => exact ⟨one, fun h => (later h).imp fun _ h => ⟨by omega, h.2⟩⟩⟩

end Elimination

/-- Confirm that this is the row of the connection's circuit. -/
def Model.confirmCircuit (M : Model) (c : Connection) (row : Threshold) :
    Read (Confirmed (∀ a, M.GatesHold a → c.Holds a → row.Holds a)) := do
  let table := M.gateTable
  let ⟨lasts, few⟩ ← Elimination.lasts M table c.nodes c.nodes.size 0 c.links
  match found : M.gate? table (.sorted ⟨ones lasts, 2⟩) with
  | none => reject "the kernel's grounding lacks the last gate of a circuit"
  | some several =>
    let ⟨same⟩ ← confirm (row = ⟨[(1, several.negate)], 1⟩) "a circuit's row is wrong"
    return ⟨fun a gates holds => by
      have := (few a gates fun side kept i j hi hj => holds side
        (fun u v hu hv => kept u v ⟨Nat.zero_le u, hu⟩ ⟨Nat.zero_le v, hv⟩) i j hi.2 hj.2).1
      have no : ¬several.value a := by
        rw [Model.gate?_value gates found, Threshold.sorted_holds, Threshold.Holds, weigh_ones]
        exact Nat.not_le.2 (Nat.lt_succ_of_le this)
      simp [same, Threshold.Holds, no]⟩

end Boardproof
