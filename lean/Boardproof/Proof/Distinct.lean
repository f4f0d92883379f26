import Std.Data.HashSet
/-! A test for repeats that takes linear time. -/
namespace Boardproof

/-- No two items are equal, and none is among those `seen`. -/
def allNew {α : Type} [BEq α] [Hashable α] (seen : Std.HashSet α) : List α → Bool
  | [] => true
  | x :: rest => !seen.contains x && allNew (seen.insert x) rest

theorem allNew_iff {α : Type} [BEq α] [LawfulBEq α] [Hashable α] {seen : Std.HashSet α}
    {l : List α} : allNew seen l ↔ l.Nodup ∧ ∀ x ∈ l, x ∉ seen := by
  induction l generalizing seen with
  | nil => simp [allNew]
  | cons x rest ih =>
    rw [allNew, Bool.and_eq_true, ih]
    grind

end Boardproof
