import Boardproof.Spec.Problem
/-!
# Terms: numbers that depend on a few letters of a word

A placement on a strip is written as a word of bits. The *derivative* of a term by a bit is what is
left of it when the word is known to start with that bit (Brzozowski, 1964). The constructors keep
the constant of a sum in front, so that equal remainders tend to be equal terms.
-/
namespace Boardproof.Strip

deriving instance DecidableEq, Hashable for Range

/-- The bit at each index, or `none` off either end of the word. -/
abbrev Tape := Int → Option Bool

def Tape.of (word : List Bool) : Tape := fun i => if i < 0 then none else word[i.toNat]?

def Tape.shift (tape : Tape) (offset : Int) : Tape := fun i => tape (i + offset)

theorem Tape.of_cons {b : Bool} {word : List Bool} {i : Int} :
    Tape.of (b :: word) i = if i = 0 then some b else Tape.of word (i - 1) := by
  rcases i with (_ | i) | i
  · rfl
  · simp [Tape.of, show ¬(i + 1 : Int) < 0 by omega, show ¬(i + 1 : Int) = 0 by omega,
      show ¬(i : Int) < 0 by omega]
  · simp [Tape.of]

inductive Term
  | const (n : Nat)
  | bit (index : Int)
  /-- 1 if the word has a bit at this index. -/
  | inside (index : Int)
  | add (a b : Term)
  | mul (a b : Term)
  | test (range : Range) (a : Term)
  deriving DecidableEq, Hashable, Inhabited

namespace Term

def eval (tape : Tape) : Term → Nat
  | const n => n
  | bit i => ((tape i).getD false).toNat
  | inside i => (tape i).isSome.toNat
  | add a b => a.eval tape + b.eval tape
  | mul a b => a.eval tape * b.eval tape
  | test range a => (range.contains (a.eval tape)).toNat

variable {tape : Tape} {a b t : Term} {n : Nat}

@[simp] theorem eval_const : (const n).eval tape = n := rfl

/-! ## Constructors that simplify -/

/-- The constant in front, and the rest. -/
def split : Term → Nat × Term
  | const n => (n, const 0)
  | add (const n) rest => (n, rest)
  | t => (0, t)

theorem eval_split (t : Term) (tape : Tape) : t.eval tape = t.split.1 + t.split.2.eval tape := by
  unfold split
  split <;> simp [eval]

def join : Term → Term → Term
  | const 0, t | t, const 0 => t
  | a, b => add a b

@[simp] theorem eval_join : (join a b).eval tape = a.eval tape + b.eval tape := by
  unfold join
  split <;> simp [eval]

def plus (a b : Term) : Term := join (const (a.split.1 + b.split.1)) (join a.split.2 b.split.2)

@[simp] theorem eval_plus : (plus a b).eval tape = a.eval tape + b.eval tape := by
  rw [eval_split a, eval_split b]
  simp only [plus, eval_join, eval_const]
  omega

def scale (n : Nat) (t : Term) : Term :=
  if n = 0 ∨ t.split.2 = const 0 then const (n * t.split.1)
  else if n = 1 then t
  else join (const (n * t.split.1)) (mul (const n) t.split.2)

@[simp] theorem eval_scale : (scale n t).eval tape = n * t.eval tape := by
  have := eval_split t tape
  unfold scale
  repeat' split
  all_goals grind [eval, eval_join]

def times : Term → Term → Term
  | const n, t | t, const n => scale n t
  | a, b => mul a b

@[simp] theorem eval_times : (times a b).eval tape = a.eval tape * b.eval tape := by
  unfold times
  split <;> simp [eval, Nat.mul_comm]

def greatest : Term → Nat
  | const n => n
  | add a b => a.greatest + b.greatest
  | mul a b => a.greatest * b.greatest
  | _ => 1

theorem eval_le_greatest (t : Term) (tape : Tape) : t.eval tape ≤ t.greatest := by
  induction t <;> simp only [eval, greatest, Bool.toNat_le, Nat.le_refl]
  · omega
  · apply Nat.mul_le_mul <;> assumption

/-- A test, which becomes a constant as soon as the term's bounds decide it. -/
def within (range : Range) (t : Term) : Term :=
  let low := t.split.1
  let high := t.greatest
  if low = high then const (range.contains low).toNat
  else if range.modulo.isSome then test range t
  else if range.least ≤ low && range.most.all (high ≤ ·) then const 1
  else if high < range.least || range.most.any (· < low) then const 0
  else test range t

@[simp] theorem eval_within {range : Range} :
    (within range t).eval tape = (range.contains (t.eval tape)).toNat := by
  have low := eval_split t tape
  have high := eval_le_greatest t tape
  obtain ⟨least, most, modulo⟩ := range
  simp only [within]
  split
  · rw [show t.eval tape = t.split.1 by omega, eval_const]
  · cases modulo
    · rw [if_neg (by simp)]
      split
      · rw [show Range.contains _ _ = true by cases most <;> simp_all [Range.contains] <;> omega]; rfl
      split
      · rw [show Range.contains _ _ = false by cases most <;> simp_all [Range.contains] <;> omega]; rfl
      · rfl
    · rfl

def sum (terms : List Term) : Term := terms.foldr plus (const 0)

@[simp] theorem eval_sum {terms : List Term} :
    (sum terms).eval tape = (terms.map (eval tape)).sum := by
  induction terms <;> simp_all [sum]

def isZero (t : Term) : Term := within { most := some 0 } t

@[simp] theorem eval_isZero : t.isZero.eval tape = (t.eval tape == 0).toNat := by
  simp [isZero, Range.contains, Bool.beq_eq_decide_eq]

def isPositive (t : Term) : Term := within { least := 1 } t

@[simp] theorem eval_isPositive : t.isPositive.eval tape = (decide (0 < t.eval tape)).toNat := by
  simp [isPositive, Range.contains, Nat.lt_iff_add_one_le]

/-! ## Moving along the word -/

def derivative (first : Bool) : Term → Term
  | const n => const n
  | bit i => if i = 0 then const first.toNat else if i < 0 then const 0 else bit (i - 1)
  | inside i => if i = 0 then const 1 else if i < 0 then const 0 else inside (i - 1)
  | add a b => plus (a.derivative first) (b.derivative first)
  | mul a b => times (a.derivative first) (b.derivative first)
  | test range a => within range (a.derivative first)

theorem eval_derivative {first : Bool} {word : List Bool} :
    (t.derivative first).eval (.of word) = t.eval (.of (first :: word)) := by
  induction t with
  | bit i | inside i =>
    simp only [derivative, apply_ite (eval _), eval, Tape.of_cons]
    grind [Tape.of]
  | _ => simp [derivative, eval, *]

def shift (offset : Int) : Term → Term
  | const n => const n
  | bit i => bit (i + offset)
  | inside i => inside (i + offset)
  | add a b => add (a.shift offset) (b.shift offset)
  | mul a b => mul (a.shift offset) (b.shift offset)
  | test range a => test range (a.shift offset)

theorem eval_shift {offset : Int} : (t.shift offset).eval tape = t.eval (tape.shift offset) := by
  induction t <;> simp [shift, eval, Tape.shift, *]

/-- The least index that the term reads, or `limit` if that is less. -/
def firstIndex (limit : Int) : Term → Int
  | const _ => limit
  | bit i | inside i => min i limit
  | add a b | mul a b => min (a.firstIndex limit) (b.firstIndex limit)
  | test _ a => a.firstIndex limit

theorem eval_congr {other : Tape} (limit : Int)
    (same : ∀ i, t.firstIndex limit ≤ i → tape i = other i) : t.eval tape = t.eval other := by
  induction t with
  | const => rfl
  | bit i | inside i => simp only [eval, same i (Int.min_le_left ..)]
  | add a b left right | mul a b left right =>
    simp only [firstIndex] at same
    simp only [eval, left fun i _ => same i (by omega), right fun i _ => same i (by omega)]
  | test _ _ inner => simp only [eval, inner same]

end Term
end Boardproof.Strip
