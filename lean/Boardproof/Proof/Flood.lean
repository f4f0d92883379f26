import Boardproof.Spec.Connected
/-! Deciding whether the members of a list are connected, by flood fill. -/
namespace Boardproof

variable {α : Type} (near : α → α → Bool)

set_option wf.preprocess false in
/-- What is left of `rest` when the flood has spread from the `front`. -/
def unflooded : (front rest : List α) → List α
  | [], rest => rest
  | a :: front, rest => unflooded (rest.filter (near a) ++ front) (rest.filter (!near a ·))
termination_by front rest => front.length + rest.length
decreasing_by
  have := List.length_eq_countP_add_countP (near a) (l := rest)
  simp [List.countP_eq_length_filter] at this ⊢
  omega

theorem unflooded_spec [DecidableEq α] (front rest : List α) :
    unflooded near front rest ⊆ rest ∧
    (∀ a, a ∈ front ∨ a ∈ rest ∧ a ∉ unflooded near front rest →
      ∀ b ∈ unflooded near front rest, near a b = false) ∧
    ∀ wet : α → Prop, (∀ a ∈ front, wet a) → (∀ a, ∀ b ∈ rest, wet a → near a b → wet b) →
      ∀ b ∈ rest, b ∈ unflooded near front rest ∨ wet b := by
  fun_induction unflooded near front rest with
  | case1 => grind
  | case2 a front rest ih =>
    generalize unflooded near _ _ = left at *
    obtain ⟨among, apart, spreads⟩ := ih
    refine ⟨by grind, fun x h b mem => ?_, fun wet start spread b mem => ?_⟩
    · have := among mem
      have := apart x
      grind
    · have := spreads wet (by grind) (by grind) b
      grind

def isConnected [DecidableEq α] (joined : α → α → Bool) : List α → Bool
  | [] => true
  | first :: rest =>
    (unflooded (fun a b => joined a b || joined b a) [first] (rest.filter (· ≠ first))).isEmpty

theorem isConnected_iff [DecidableEq α] {joined : α → α → Bool} {things : List α} :
    isConnected joined things ↔ Connected (· ∈ things) (joined · ·) := by
  obtain _ | ⟨first, rest⟩ := things
  · simp [isConnected, Connected]
  rw [isConnected, List.isEmpty_iff]
  have ⟨among, apart, spreads⟩ :=
    unflooded_spec (fun a b => joined a b || joined b a) [first] (rest.filter (· ≠ first))
  generalize unflooded _ _ _ = left at *
  refine ⟨fun none side kept a b => ?_, fun connected => List.eq_nil_iff_forall_not_mem.2 ?_⟩
  · have := spreads (fun x => x ∈ first :: rest ∧ side x = side first) (by simp) (by grind)
    have := this a
    grind
  · intro x dry
    have := among dry
    have := connected (· ∈ left) (fun a b _ _ _ => by
      have := apart a
      have := apart b
      grind) first x (.head _) (by grind)
    have := @among first
    grind

instance [DecidableEq α] {joined : α → α → Prop} [DecidableRel joined] {things : List α} :
    Decidable (Connected (· ∈ things) joined) :=
  decidable_of_iff (isConnected (joined · ·) things) (by simp [isConnected_iff])

end Boardproof
