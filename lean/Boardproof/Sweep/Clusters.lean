/-!
# Clusters of blocks

A *block* is a list of nodes that are joined. Blocks that share a node are joined through it. These
are the ways in which a sweep may rewrite blocks without changing whether they form one cluster.
-/

namespace Boardproof.Sweep

abbrev Blocks := List (List Nat)

def OneSided (side : Nat → Bool) (block : List Nat) : Prop := ∃ s, ∀ n ∈ block, side n = s

def OneCluster (blocks : Blocks) : Prop :=
  ∀ side, (∀ block ∈ blocks, OneSided side block) → OneSided side blocks.flatten

variable {blocks rest : Blocks} {block nodes : List Nat} {n : Nat}

theorem oneCluster_congr {other : Blocks}
    (kept : ∀ side, (∀ b ∈ blocks, OneSided side b) ↔ ∀ b ∈ other, OneSided side b)
    (same : ∀ n, n ∈ blocks.flatten ↔ n ∈ other.flatten) : OneCluster blocks ↔ OneCluster other :=
  forall_congr' fun side => imp_congr (kept side) (by simp only [OneSided, same])

/-- Blocks that all meet `nodes` may be merged with it. -/
theorem oneCluster_merge {hit before after : Blocks} (meet : ∀ b ∈ hit, ∃ n ∈ b, n ∈ nodes)
    (merged : ∀ n, n ∈ block ↔ n ∈ nodes ∨ n ∈ hit.flatten)
    (old : ∀ b, b ∈ before ↔ b = nodes ∨ b ∈ hit ∨ b ∈ rest)
    (new : ∀ b, b ∈ after ↔ b = block ∨ b ∈ rest) :
    OneCluster before ↔ OneCluster after := by
  refine oneCluster_congr (fun side => ?_) fun n => ?_
  · simp only [old, new, or_imp, forall_and, forall_eq, ← and_assoc]
    refine and_congr_left' ⟨fun ⟨⟨s, own⟩, each⟩ => ⟨s, fun n mem => ?_⟩, fun ⟨s, all⟩ => ?_⟩
    · obtain mem | mem := (merged n).1 mem
      · exact own n mem
      obtain ⟨b, listed, mem⟩ := List.mem_flatten.1 mem
      obtain ⟨_, all⟩ := each b listed
      obtain ⟨m, one, other⟩ := meet b listed
      rw [all n mem, ← all m one, own m other]
    · exact ⟨⟨s, fun n h => all n ((merged n).2 (.inl h))⟩,
        fun b hb => ⟨s, fun n h => all n ((merged n).2 (.inr (List.mem_flatten.2 ⟨b, hb, h⟩)))⟩⟩
  · have := merged n
    simp only [List.mem_flatten, old, new] at this ⊢
    grind only

/-- A node that no other block has may be dropped, if its block has another. -/
theorem oneCluster_drop {other : Nat} (alone : n ∉ rest.flatten)
    (mem : other ∈ block.filter (· ≠ n)) :
    OneCluster (block :: rest) ↔ OneCluster (block.filter (· ≠ n) :: rest) := by
  simp only [OneCluster, OneSided, List.forall_mem_cons, List.flatten_cons, List.mem_append]
  refine ⟨fun h side ⟨⟨s, own⟩, others⟩ => ?_, fun h side ⟨⟨s, own⟩, others⟩ => ?_⟩
  · obtain ⟨t, all⟩ := h (fun m => if m = n then s else side m)
      ⟨⟨s, by clear h others; grind⟩, fun b hb => (others b hb).imp fun _ all m mem =>
        (if_neg fun same : m = n =>
          alone (List.mem_flatten.2 ⟨b, hb, same ▸ mem⟩)).trans (all m mem)⟩
    exact ⟨t, fun m _ => by have := all m; clear h others all; grind⟩
  · obtain ⟨t, all⟩ := h side ⟨⟨s, fun m h => own m (List.mem_filter.1 h).1⟩, others⟩
    exact ⟨t, fun m _ => by have := all m; have := all other; clear h others all; grind⟩

/-- A block that meets no other must be all there is. -/
theorem oneCluster_apart (mem : n ∈ block) (apart : ∀ m ∈ block, m ∉ rest.flatten) :
    OneCluster (block :: rest) ↔ rest.flatten = [] := by
  refine ⟨fun h => List.eq_nil_iff_forall_not_mem.2 fun m there => ?_, fun none side kept => ?_⟩
  · obtain ⟨s, all⟩ := h (· ∈ block) <| List.forall_mem_cons.2 ⟨⟨true, by simp⟩, fun b hb =>
      ⟨false, fun m h => decide_eq_false (apart m · (List.mem_flatten.2 ⟨b, hb, h⟩))⟩⟩
    have := (all n (List.mem_append_left _ mem)).trans (all m (List.mem_append_right _ there)).symm
    exact apart m (by simpa [mem] using this) there
  · simpa [none] using kept block (.head _)

/-! ## The blocks of a frontier -/

/-- Put something into a list that is in order, unless it is there. -/
@[specialize] def insertSorted {α : Type} [DecidableEq α] (key : α → Nat) (x : α) : List α → List α
  | [] => [x]
  | y :: l =>
    if key y < key x then y :: insertSorted key x l else if x = y then y :: l else x :: y :: l

@[simp] theorem mem_insertSorted {α : Type} [DecidableEq α] {key : α → Nat} {x z : α} {l : List α} :
    z ∈ insertSorted key x l ↔ z = x ∨ z ∈ l := by
  fun_induction insertSorted key x l <;> grind

def has (n : Nat) : List Nat → Bool
  | [] => false
  | m :: l => n == m || has n l

@[simp] theorem has_iff : has n block ↔ n ∈ block := by induction block <;> simp [has, *]

def union (block : List Nat) : List Nat → List Nat
  | [] => block
  | n :: more => union (insertSorted id n block) more

@[simp] theorem mem_union : n ∈ union block nodes ↔ n ∈ block ∨ n ∈ nodes := by
  fun_induction union block nodes <;> grind [mem_insertSorted]

/-- The nodes together with all the blocks that meet them, and the other blocks. -/
def gather (nodes : List Nat) : Blocks → List Nat × Blocks
  | [] => (union [] nodes, [])
  | b :: blocks =>
    let (merged, rest) := gather nodes blocks
    if nodes.any (has · b) then (union merged b, rest) else (merged, b :: rest)

theorem mem_gather :
    (∀ b, b ∈ (gather nodes blocks).2 ↔ b ∈ blocks ∧ ∀ n ∈ nodes, n ∉ b) ∧
    ∀ m, m ∈ (gather nodes blocks).1 ↔ m ∈ nodes ∨ ∃ b ∈ blocks, m ∈ b ∧ ∃ n ∈ nodes, n ∈ b := by
  induction blocks with
  | nil => simp [gather]
  | cons b blocks ih =>
    simp only [gather, List.any_eq_true, has_iff]
    split <;> simp only [mem_union, List.mem_cons, ih.1, ih.2] <;> clear ih <;> grind

theorem oneCluster_gather (later : Blocks) : OneCluster (nodes :: (blocks ++ later)) ↔
    OneCluster ((gather nodes blocks).1 :: ((gather nodes blocks).2 ++ later)) := by
  refine oneCluster_merge (nodes := nodes) (hit := blocks.filter fun b => ∃ n ∈ b, n ∈ nodes)
    (fun b h => of_decide_eq_true (List.mem_filter.1 h).2) (fun n => ?_) (fun b => ?_)
    fun _ => List.mem_cons
  · simp only [mem_gather.2, List.mem_flatten, List.mem_filter, decide_eq_true_eq]; grind only
  · simp only [List.mem_cons, List.mem_append, mem_gather.1, List.mem_filter, decide_eq_true_eq]
    grind only

theorem oneCluster_perm {other : Blocks} (same : ∀ b, b ∈ blocks ↔ b ∈ other) :
    OneCluster blocks ↔ OneCluster other :=
  oneCluster_congr (by simp only [same, implies_true])
    (by simp only [List.mem_flatten, same, implies_true])

/-- What a sweep remembers of a connection. -/
inductive Frontier
  /-- The nodes that later blocks may meet, by their clusters so far. -/
  | growing (blocks : Blocks)
  /-- One cluster is complete, so there must be no other. -/
  | complete
  deriving DecidableEq, Hashable

namespace Frontier

def mentions (n : Nat) : Frontier → Bool
  | growing blocks => blocks.any (has n)
  | complete => false

/-- With these later blocks there will be at most one cluster. -/
def Allows (later : Blocks) : Frontier → Prop
  | growing blocks => OneCluster (blocks ++ later)
  | complete => later.flatten = []

@[inline] def ofBlocks (block : List Nat) (rest : Blocks) : Frontier :=
  growing (insertSorted (·.headD 0) block rest)

theorem allows_ofBlocks {later : Blocks} :
    (ofBlocks block rest).Allows later ↔ OneCluster (block :: (rest ++ later)) :=
  oneCluster_perm (by simp [or_assoc])

theorem mentions_ofBlocks : (ofBlocks block rest).mentions n ↔ n ∈ block ∨ ∃ b ∈ rest, n ∈ b := by
  simp [ofBlocks, mentions]

def join (nodes : List Nat) : Frontier → Option Frontier
  | growing blocks => let (merged, rest) := gather nodes blocks; ofBlocks merged rest
  | complete => if nodes = [] then complete else none

/-- Forget a node that no later block has. -/
def retire (f : Frontier) (n : Nat) : Option Frontier :=
  match f with
  | growing blocks =>
    if !f.mentions n then f else
    let (merged, rest) := gather [n] blocks
    let others := merged.filter (· ≠ n)
    if others ≠ [] then ofBlocks others rest else if rest.flatten = [] then complete else none
  | complete => f

variable {f : Frontier} {later : Blocks}

theorem join_spec : (f.join nodes).elim (¬f.Allows (nodes :: later)) fun g =>
    (g.Allows later ↔ f.Allows (nodes :: later)) ∧
      ∀ n, g.mentions n → f.mentions n ∨ n ∈ nodes := by
  cases f with
  | complete => by_cases h : nodes = [] <;> simp [join, Allows, mentions, h]
  | growing blocks =>
    refine ⟨allows_ofBlocks.trans ((oneCluster_gather later).symm.trans (oneCluster_perm ?_)),
      fun n h => ?_⟩
    · simp [or_left_comm]
    · simp only [mentions_ofBlocks, mem_gather.1, mem_gather.2] at h
      simp only [mentions, List.any_eq_true, has_iff]
      grind only

theorem retire_spec (gone : n ∉ later.flatten) : (f.retire n).elim (¬f.Allows later) fun g =>
    (g.Allows later ↔ f.Allows later) ∧ ∀ m, g.mentions m → f.mentions m ∧ m ≠ n := by
  cases f with
  | complete => simp [retire, mentions]
  | growing blocks =>
    simp only [retire]
    split
    next absent => exact ⟨.rfl, fun m h => ⟨h, fun same => by simp [← same, h] at absent⟩⟩
    rename_i there
    obtain ⟨b, listed, mem⟩ : ∃ b ∈ blocks, n ∈ b := by simpa [mentions] using there
    have same : (growing blocks).Allows later ↔
        OneCluster ((gather [n] blocks).1 :: ((gather [n] blocks).2 ++ later)) := by
      refine .trans (.symm ?_) (oneCluster_gather later)
      exact oneCluster_merge (nodes := [n]) (hit := [b]) (block := b) (rest := blocks ++ later)
        (by simpa) (by simp +contextual [mem]) (by simp only [List.mem_cons]; grind) (by grind)
    have ⟨others, merged⟩ := mem_gather (nodes := [n]) (blocks := blocks)
    generalize gather [n] blocks = found at *
    simp only [List.mem_singleton, forall_eq, exists_eq_left] at others merged
    have alone : n ∉ (found.2 ++ later).flatten := by
      rw [List.flatten_append, List.mem_append, List.mem_flatten]
      exact fun h => h.elim (fun ⟨b, h, mem⟩ => ((others b).1 h).2 mem) gone
    split
    next some =>
      obtain ⟨_, other⟩ := List.exists_mem_of_ne_nil _ some
      refine ⟨allows_ofBlocks.trans (same.trans (oneCluster_drop alone other)).symm, fun m h => ?_⟩
      simp only [mentions_ofBlocks, List.mem_filter, others, merged, decide_eq_true_eq] at h
      simp only [mentions, List.any_eq_true, has_iff]
      clear same others merged alone other some there gone
      grind only
    rename_i only
    replace only : ∀ m ∈ found.1, m = n := by simpa using only
    rw [same, oneCluster_apart ((merged n).2 (.inl rfl)) fun m h => only m h ▸ alone,
      List.flatten_append, List.append_eq_nil_iff]
    split
    next none => exact ⟨(and_iff_right none).symm, nofun⟩
    next some => exact fun h => some h.1

theorem retireAll_spec (gone : ∀ n ∈ nodes, n ∉ later.flatten) :
    (nodes.foldlM retire f).elim (¬f.Allows later) fun g =>
      (g.Allows later ↔ f.Allows later) ∧ ∀ m, g.mentions m → f.mentions m ∧ m ∉ nodes := by
  induction nodes generalizing f with
  | nil => simp
  | cons n nodes ih =>
    have first := retire_spec (f := f) (gone n (.head _))
    rw [List.foldlM_cons]
    cases found : f.retire n with
    | none => rwa [found] at first
    | some g =>
      have others := ih (f := g) fun n h => gone n (.tail _ h)
      rw [found] at first
      show (nodes.foldlM retire g).elim _ _
      clear ih gone found
      revert others
      cases nodes.foldlM retire g <;> simp only [Option.elim] at first ⊢ <;> grind

end Frontier
end Boardproof.Sweep
