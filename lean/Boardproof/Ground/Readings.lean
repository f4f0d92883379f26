import Boardproof.Ground.Formula
/-!
The formula which says that a line spells a word.

The line holds the word's letters and nothing more, and no two are out of order. Letters `i < j`
are out of order if some cut of the line has letter `j` before it and letter `i` after it. With
repeated letters, that means so many of the one kind before, and so many of the other after.
-/
namespace Boardproof
open Formula

/-- Cutting `read` at `cut` shows that letters `i` and `j` of the word are out of order. -/
def Crossed (word read : List Kind) (i j cut : Nat) : Prop :=
  (word.take (j + 1)).count (word.getD j 0) ≤ (read.take cut).count (word.getD j 0) ∧
  (word.drop i).count (word.getD i 0) ≤ (read.drop cut).count (word.getD i 0)

theorem count_take_pos {word : List Kind} {j : Nat} (h : j < word.length) :
    (word.take j).count (word.getD j 0) < (word.take (j + 1)).count (word.getD j 0) := by
  rw [List.take_succ_eq_append_getElem h, List.count_append]
  simp [h]

theorem count_drop_pos {word : List Kind} {i : Nat} (h : i < word.length) :
    (word.drop (i + 1)).count (word.getD i 0) < (word.drop i).count (word.getD i 0) := by
  rw [List.drop_eq_getElem_cons h, List.count_cons]
  simp [h]

theorem not_crossed {word : List Kind} {i j cut : Nat} (before : i < j) (h : j < word.length) :
    ¬Crossed word word i j cut := by
  rintro ⟨left, right⟩
  by_cases early : cut ≤ j
  · have := (List.take_sublist_take_left (l := word) early).count_le (word.getD j 0)
    have := count_take_pos h
    omega
  · have := (List.drop_sublist_drop_left word (show i + 1 ≤ cut by omega)).count_le (word.getD i 0)
    have := count_drop_pos (Nat.lt_trans before h)
    omega

/-- An anagram that is not the word is crossed just after the first place where they differ. -/
theorem crossed_of_ne {word read : List Kind} (anagram : read.Perm word) (differ : read ≠ word) :
    ∃ i j cut, i < j ∧ j < word.length ∧ Crossed word read i j cut := by
  induction word generalizing read with
  | nil => exact absurd anagram.eq_nil differ
  | cons a word ih =>
    obtain _ | ⟨b, read⟩ := read
    · simp at anagram
    by_cases same : b = a
    · subst same
      obtain ⟨i, j, cut, before, h, left, right⟩ := ih anagram.cons_inv (by simpa using differ)
      refine ⟨i + 1, j + 1, cut + 1, by omega, by simpa using h, ?_, right⟩
      simp only [List.getD_cons_succ, List.take_succ_cons, List.count_cons]
      omega
    · have mem : b ∈ word := by simpa [same] using anagram.mem_iff.1 List.mem_cons_self
      obtain ⟨first, rest, rfl, new⟩ := List.eq_append_cons_of_mem mem
      refine ⟨0, first.length + 1, 1, by omega, by simp, ?_, ?_⟩
      · simp [List.take_append, List.take_of_length_le, List.count_eq_zero.2 new, Ne.symm same]
      · have := anagram.count_eq a
        simp only [List.count_cons, beq_iff_eq, same, if_false] at this
        simp only [List.getD_cons_zero, List.drop_zero, List.drop_succ_cons, List.count_cons,
          beq_iff_eq]
        omega

theorem perm_of_counts {word read : List Kind} (enough : ∀ a ∈ word, word.count a ≤ read.count a)
    (short : read.length ≤ word.length) : read.Perm word := by
  induction word generalizing read with
  | nil => simp_all
  | cons a word ih =>
    have mem : a ∈ read := List.count_pos_iff.1 (by have := enough a (by simp); simp at this; omega)
    refine (List.perm_cons_erase mem).trans (.cons a (ih (fun b hb => ?_) ?_))
    · have := enough b (by simp [hb])
      rw [List.count_cons] at this
      rw [List.count_erase]
      omega
    · rw [List.length_erase_of_mem mem]; simp at short; omega

namespace Problem

def spells (p : Problem) (line : List Square) (word : List Kind) : Formula :=
  let has (squares : List Square) (kind : Kind) (part : List Kind) :=
    atLeast (part.count kind) (on [kind] squares)
  let crossed (i j : Nat) := any <| (List.range' 1 (line.length - 1)).map fun cut =>
    all [has (line.take cut) (word.getD j 0) (word.take (j + 1)),
      has (line.drop cut) (word.getD i 0) (word.drop i)]
  all <| .not (atLeast (word.length + 1) (on p.kinds line)) :: word.map (has line · word) ++
    (List.range word.length).flatMap fun j => (List.range j).map fun i => .not (crossed i j)

variable {p : Problem} {X : Placement} {line : List Square}

theorem length_reading : (p.reading X line).length = X.count p.kinds line := by
  simp [reading, Placement.count, List.countP_eq_length_filter]

theorem reading_append {other : List Square} :
    p.reading X (line ++ other) = p.reading X line ++ p.reading X other := by
  simp [reading, pieces]

theorem count_reading {k : Kind} (fits : p.Fits X) :
    (p.reading X line).count k = X.count [k] line := by
  rw [Placement.count_kind]
  induction line with
  | nil => rfl
  | cons s line ih =>
    have single : p.reading X [s] = p.kinds.filter (X ⟨·, s⟩) := by
      simp [reading, pieces, List.filter_map, Function.comp_def]
    rw [← List.singleton_append, reading_append, List.count_append, List.countP_append, ih, single,
      List.Nodup.count (l := p.kinds.filter _) (List.nodup_range.filter _)]
    have := fits ⟨k, s⟩
    simp [Stock.kinds]
    grind

theorem length_reading_single {s : Square} (fits : p.Fits X) (uncrowded : p.Uncrowded X)
    (unshared : p.shareSquares = false) (plain : p.standing = p.kinds) :
    (p.reading X [s]).length ≤ 1 := by
  rw [length_reading, ← plain]
  refine Decidable.byContradiction fun crowded => crowded (uncrowded.pieces unshared ?_)
  obtain ⟨k, stands, t, same, there⟩ := (@Placement.count_pos X p.standing [s]).1 (by omega)
  exact List.mem_singleton.1 same ▸ onBoard fits stands there

variable (single : ∀ s, (p.reading X [s]).length ≤ 1)
include single

theorem length_reading_le : (p.reading X line).length ≤ line.length := by
  induction line with
  | nil => exact Nat.le_refl 0
  | cons s line ih =>
    have := single s
    rw [← List.singleton_append, reading_append]
    simp only [List.length_append, List.length_singleton]
    omega

/-- With one piece a square, every cut of the reading comes from a cut of the line. -/
theorem exists_cut (cut : Nat) :
    ∃ c, p.reading X (line.take c) = (p.reading X line).take cut := by
  induction line generalizing cut with
  | nil => exact ⟨0, by simp [reading, pieces]⟩
  | cons s line ih =>
    obtain _ | cut := cut
    · exact ⟨0, rfl⟩
    obtain ⟨c, h⟩ := ih (cut + 1 - (p.reading X [s]).length)
    refine ⟨c + 1, ?_⟩
    rw [List.take_succ_cons, ← List.singleton_append, ← List.singleton_append (l := line),
      reading_append, reading_append, List.take_append, h,
      List.take_of_length_le (l := p.reading X [s]) (by have := single s; omega)]

theorem eval_spells {word : List Kind} (fits : p.Fits X) :
    (p.spells line word).eval X ↔ p.reading X line = word := by
  have split (c : Nat) :
      p.reading X (line.take c) ++ p.reading X (line.drop c) = p.reading X line := by
    rw [← reading_append, List.take_append_drop]
  rw [spells, eval_all, List.all_eq_true]
  simp only [List.forall_mem_append, List.forall_mem_cons, List.forall_mem_map,
    List.forall_mem_flatMap, List.mem_range, eval_not, eval_any, eval_atLeast, count_on,
    ← count_reading fits, ← length_reading, Bool.not_eq_true', List.any_eq_false, eval_all,
    List.all_cons, List.all_nil, Bool.and_true, Bool.and_eq_true, decide_eq_true_eq,
    decide_eq_false_iff_not]
  constructor
  · rintro ⟨⟨short, enough⟩, ordered⟩
    refine Decidable.byContradiction fun differ => ?_
    obtain ⟨i, j, cut, before, h, left, right⟩ :=
      crossed_of_ne (perm_of_counts enough (by omega)) differ
    obtain ⟨c, first⟩ := exists_cut single (line := line) cut
    have rest : p.reading X (line.drop c) = (p.reading X line).drop cut :=
      List.append_cancel_left (by rw [split c, first, List.take_append_drop])
    rw [← first] at left
    rw [← rest] at right
    refine ordered j h i before c (List.mem_range'_1.2 ?_) ⟨left, right⟩
    have : c ≠ 0 := by
      rintro rfl
      exact Nat.not_lt_zero _ (Nat.lt_of_lt_of_le (count_take_pos h) left)
    have : ¬line.length ≤ c := fun long => by
      rw [List.drop_of_length_le long] at right
      exact Nat.not_lt_zero _ (Nat.lt_of_lt_of_le (count_drop_pos (Nat.lt_trans before h)) right)
    omega
  · intro same
    refine ⟨⟨by rw [same]; omega, fun _ _ => by
      rw [same]; omega⟩, fun j h i before c _ crossed => ?_⟩
    refine not_crossed (cut := (p.reading X (line.take c)).length) before h ?_
    have whole := (split c).trans same
    rwa [Crossed, show word.take (p.reading X (line.take c)).length = _ from whole ▸ List.take_left,
      show word.drop (p.reading X (line.take c)).length = _ from whole ▸ List.drop_left]

end Problem
end Boardproof
