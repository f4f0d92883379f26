import Boardproof.Spec.Sites
/-! Facts about sums over lists. -/
namespace Boardproof.Strip

variable {α β : Type} {l : List α} {f g : α → Nat}

theorem nodup_eraseDups [BEq α] [LawfulBEq α] : (l : List α) → l.eraseDups.Nodup
  | [] => .nil
  | x :: rest => by
    rw [List.eraseDups_cons, List.nodup_cons]
    exact ⟨by simp, nodup_eraseDups _⟩
termination_by l => l.length
decreasing_by exact Nat.lt_succ_of_le (List.length_filter_le ..)

theorem sum_congr (same : ∀ x ∈ l, f x = g x) : (l.map f).sum = (l.map g).sum :=
  congrArg _ (List.map_congr_left same)

@[simp] theorem sum_zero : (l.map fun _ => 0).sum = 0 := by induction l <;> simp_all

theorem sum_add : (l.map fun x => f x + g x).sum = (l.map f).sum + (l.map g).sum := by
  induction l <;> simp_all; omega

theorem sum_mul {c : Nat} : (l.map fun x => c * f x).sum = c * (l.map f).sum := by
  induction l <;> simp_all [Nat.mul_add]

theorem sum_filter {P : α → Bool} : ((l.filter P).map f).sum = (l.map fun x => (P x).toNat * f x).sum := by
  induction l with
  | nil => rfl
  | cons x rest ih => cases h : P x <;> simp [h, ih]

theorem countP_eq_sum {P : α → Bool} : l.countP P = (l.map fun x => (P x).toNat).sum := by
  induction l with
  | nil => rfl
  | cons x rest ih => cases h : P x <;> simp [h, ih, Nat.add_comm]

theorem any_eq_sum {P : α → Bool} :
    l.any P = decide (0 < (l.map fun x => (P x).toNat).sum) := by
  rw [← countP_eq_sum, Bool.eq_iff_iff]
  simp

theorem toNat_and {a b : Bool} : (a && b).toNat = a.toNat * b.toNat := by cases a <;> simp

@[simp] theorem toNat_pos {a : Bool} : 0 < a.toNat ↔ a := by cases a <;> simp

theorem sum_pos : 0 < (l.map f).sum ↔ ∃ x ∈ l, 0 < f x := by
  induction l <;> simp [Nat.add_pos_iff_pos_or_pos, *]

theorem sum_flatMap {parts : β → List α} {outer : List β} :
    ((outer.flatMap parts).map f).sum = (outer.map fun y => ((parts y).map f).sum).sum := by
  induction outer <;> simp_all

theorem sum_swap {other : List β} {h : α → β → Nat} :
    (l.map fun x => (other.map fun y => h x y).sum).sum =
      (other.map fun y => (l.map fun x => h x y).sum).sum := by
  induction l <;> simp_all [sum_add]

theorem sum_single {k n : Nat} {h : Nat → Nat} :
    ((List.range n).map fun j => if k = j then h j else 0).sum = if k < n then h k else 0 := by
  induction n with
  | zero => rfl
  | succ n ih => simp [List.range_succ, ih]; grind

theorem sum_pieces {kinds : List Kind} {squares : List Square} {h : Piece → Nat} :
    ((pieces kinds squares).map h).sum =
      (kinds.map fun k => (squares.map fun s => h ⟨k, s⟩).sum).sum := by
  rw [pieces, sum_flatMap, sum_swap]
  simp [Function.comp_def]

theorem mem_pieces {kinds : List Kind} {squares : List Square} {q : Piece} :
    q ∈ pieces kinds squares ↔ q.kind ∈ kinds ∧ q.square ∈ squares := by
  cases q
  simp only [pieces, List.mem_flatMap, List.mem_map]
  grind

theorem nodup_pieces {kinds : List Kind} {squares : List Square} (distinct : kinds.Nodup)
    (apart : squares.Nodup) : (pieces kinds squares).Nodup :=
  List.pairwise_flatMap.2 ⟨fun _ _ => List.pairwise_map.2 (distinct.imp (by simp)),
    apart.imp (by simp; grind)⟩

end Boardproof.Strip
