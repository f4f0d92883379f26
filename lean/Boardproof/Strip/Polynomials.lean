import Boardproof.Spec.Expression
/-!
# Expressions along a residue class

With n = n₀ + t·P, for a late enough n₀ and a suitable P, an expression is one *exponential
polynomial* in t for all t ≥ 0: each rounding takes off a constant, and each test always goes the
same way. So identities between expressions can be checked coefficient by coefficient.
-/
namespace Boardproof.Strip

/-- `coefficient * t ^ degree * ratio ^ t` -/
structure Monomial where
  coefficient : Rat
  degree : Nat := 0
  ratio : Rat := 1

abbrev Polynomial := List Monomial

namespace Polynomial

def eval (t : Nat) : Polynomial → Rat
  | [] => 0
  | m :: rest => m.coefficient * (t : Rat) ^ m.degree * m.ratio ^ t + eval t rest

def insert (m : Monomial) : Polynomial → Polynomial
  | [] => if m.coefficient = 0 then [] else [m]
  | first :: rest =>
    if first.degree = m.degree ∧ first.ratio = m.ratio then
      insert { m with coefficient := m.coefficient + first.coefficient } rest
    else first :: insert m rest

variable {t : Nat} {p q : Polynomial}

theorem eval_insert {m : Monomial} : (insert m p).eval t = eval t (m :: p) := by
  fun_induction insert m p <;> simp_all only [eval] <;> grind

def add (p q : Polynomial) : Polynomial := p.foldr insert q

theorem eval_add : (p.add q).eval t = p.eval t + q.eval t := by
  induction p <;> simp_all [add, eval_insert, eval, Rat.add_assoc, Rat.zero_add]

def scale (m : Monomial) (p : Polynomial) : Polynomial :=
  p.map fun o => ⟨m.coefficient * o.coefficient, m.degree + o.degree, m.ratio * o.ratio⟩

theorem eval_scale {m : Monomial} : (p.scale m).eval t = eval t [m] * p.eval t := by
  have power (a b : Rat) : (a * b) ^ t = a ^ t * b ^ t := Lean.Grind.CommSemiring.mul_pow ..
  induction p <;> simp_all only [scale, List.map, eval, Lean.Grind.Semiring.pow_add] <;> grind

def mul (p q : Polynomial) : Polynomial := p.foldr (fun m sum => (q.scale m).add sum) []

theorem eval_mul : (p.mul q).eval t = p.eval t * q.eval t := by
  induction p <;> simp_all only [mul, List.foldr, eval_add, eval_scale, eval] <;> grind

@[simp] theorem one_pow : (1 : Rat) ^ t = 1 := Lean.Grind.Semiring.one_pow t

theorem eval_nonneg (signs : ∀ m ∈ p, 0 ≤ m.coefficient ∧ m.ratio = 1) : 0 ≤ p.eval t := by
  induction p with
  | nil => exact Rat.le_refl
  | cons m rest ih =>
    have ⟨⟨sign, ratio⟩, others⟩ := List.forall_mem_cons.1 signs
    rw [eval, ratio, one_pow, Rat.mul_one]
    exact Rat.add_nonneg (Rat.mul_nonneg sign (Rat.pow_nonneg Rat.natCast_nonneg)) (ih others)

theorem eval_integer (whole : ∀ m ∈ p, m.coefficient.floor = m.coefficient ∧ m.ratio = 1) :
    ∃ z : Int, p.eval t = z := by
  induction p with
  | nil => exact ⟨0, rfl⟩
  | cons m rest ih =>
    have ⟨⟨integer, ratio⟩, others⟩ := List.forall_mem_cons.1 whole
    obtain ⟨z, sum⟩ := ih others
    exact ⟨m.coefficient.floor * t ^ m.degree + z, by
      simp [eval, ratio, sum, integer, Rat.intCast_pow, Rat.intCast_natCast]⟩

end Polynomial

/-- A polynomial that is this function. -/
structure Form (f : Nat → Rat) where
  polynomial : Polynomial
  equals : ∀ t, polynomial.eval t = f t

namespace Form
variable {f g : Nat → Rat}

def cast (a : Form f) (same : ∀ t, f t = g t) : Form g := ⟨a.1, fun t => (a.equals t).trans (same t)⟩

def monomial (m : Monomial) : Form fun t => m.coefficient * (t : Rat) ^ m.degree * m.ratio ^ t :=
  ⟨.insert m [], fun t => by simp [Polynomial.eval_insert, Polynomial.eval, Rat.add_zero]⟩

def const (c : Rat) : Form fun _ => c := (monomial { coefficient := c }).cast (by simp)

def add (a : Form f) (b : Form g) : Form fun t => f t + g t :=
  ⟨a.1.add b.1, fun t => by rw [Polynomial.eval_add, a.equals, b.equals]⟩

def mul (a : Form f) (b : Form g) : Form fun t => f t * g t :=
  ⟨a.1.mul b.1, fun t => by rw [Polynomial.eval_mul, a.equals, b.equals]⟩

def sub (a : Form f) (b : Form g) : Form fun t => f t - g t := (a.add ((const (-1)).mul b)).cast (by grind)

def line (start slope : Rat) : Form fun t => start + t * slope :=
  ((const start).add (monomial { coefficient := slope, degree := 1 })).cast (by simp [Rat.mul_comm])

def pow (a : Form f) : (k : Nat) → Form fun t => f t ^ k
  | 0 => (const 1).cast (by simp)
  | k + 1 => ((a.pow k).mul a).cast (by simp [Rat.pow_succ])

def same (a : Form f) (b : Form g) : Option (PLift (∀ t, f t = g t)) :=
  match a.sub b with
  | ⟨[], zero⟩ => some ⟨fun t => by have : 0 = f t - g t := zero t; grind⟩
  | _ => none

def constant (a : Form f) : Option { c // ∀ t, f t = c } := do
  let ⟨h⟩ ← a.same (const (a.1.eval 0))
  return ⟨_, h⟩

def atMost (a : Form f) (b : Form g) : Option (PLift (∀ t, f t ≤ g t)) :=
  if signs : ∀ m ∈ (b.sub a).1, 0 ≤ m.coefficient ∧ m.ratio = 1 then
    some ⟨fun t => by have := (b.sub a).equals t ▸ Polynomial.eval_nonneg signs; grind⟩
  else none

def less (a : Form f) (b : Form g) : Option { always : Bool // ∀ t, f t < g t ↔ always } := do
  let gap := (b.sub a).1.eval 0
  if positive : 0 < gap then
    let ⟨h⟩ ← (a.add (const gap)).atMost b
    return ⟨true, fun t => by have := h t; grind⟩
  else
    let ⟨h⟩ ← b.atMost a
    return ⟨false, fun t => by have := h t; grind⟩

def equal (a : Form f) (b : Form g) : Option { always : Bool // ∀ t, f t = g t ↔ always } := do
  let ⟨below, left⟩ ← a.less b
  let ⟨above, right⟩ ← b.less a
  return ⟨!below && !above, fun t => by have := left t; have := right t; grind⟩

def div (a : Form f) (b : Form g) : Option (Form fun t => f t / g t) := do
  let ⟨c, h⟩ ← b.constant
  return (a.mul (const c⁻¹)).cast fun t => by rw [h, Rat.div_def]

def floor (a : Form f) : Option (Form fun t => (f t).floor) :=
  let start := a.1.eval 0
  let growth := a.sub (const start)
  if whole : ∀ m ∈ growth.1, m.coefficient.floor = m.coefficient ∧ m.ratio = 1 then
    some <| (growth.add (const start.floor)).cast fun t => by
      obtain ⟨z, integer⟩ := Polynomial.eval_integer (t := t) whole
      rw [growth.equals] at integer
      rw [integer, show f t = start + z by grind, Rat.floor_add_intCast, Rat.intCast_add, Rat.add_comm]
  else none

def fixedPower (a : Form f) (b : Form g) : Option (Form fun t => f t ^ (g t).floor) := do
  let ⟨c, h⟩ ← b.constant
  if natural : 0 ≤ c.floor then
    return (a.pow c.floor.toNat).cast fun t => by rw [h, ← Rat.zpow_natCast, Int.toNat_of_nonneg natural]
  else none

theorem power_line {base : Rat} (nonzero : base ≠ 0) (start slope : Int) (t : Nat) :
    base ^ (start + t * slope) = base ^ start * (base ^ slope) ^ t := by
  induction t with
  | zero => simp
  | succ t ih =>
    rw [Rat.pow_succ, ← Rat.mul_assoc, ← ih, ← Rat.zpow_add nonzero, Int.natCast_succ, Int.add_mul,
      Int.one_mul, Int.add_assoc]

def exponential (a : Form f) (b : Form g) : Option (Form fun t => f t ^ (g t).floor) := do
  let ⟨base, fixed⟩ ← a.constant
  let start := (b.1.eval 0).floor
  let slope := (b.1.eval 1).floor - start
  let ⟨linear⟩ ← b.same (line start slope)
  if nonzero : base ≠ 0 then
    return (monomial { coefficient := base ^ start, ratio := base ^ slope }).cast fun t => by
      have exponent : g t = (start + t * slope : Int) := by simp [linear t, Rat.intCast_natCast]
      rw [fixed, exponent, Rat.floor_intCast, power_line nonzero, Rat.pow_zero, Rat.mul_one]
  else none

def apply (a : Form f) (b : Form g) : (operator : Operator) → Option (Form fun t => operator.apply (f t) (g t))
  | .add => some (a.add b)
  | .subtract => some (a.sub b)
  | .multiply => some (a.mul b)
  | .divide => a.div b
  | .quotient => do (← a.div b).floor
  | .remainder => do some (a.sub (b.mul (← (← a.div b).floor)))
  | .power => (a.fixedPower b).or (a.exponential b)
  | .less => do
    let ⟨always, h⟩ ← a.less b
    return (const (if always then 1 else 0)).cast (by simp [Operator.apply, h])
  | .equal => do
    let ⟨always, h⟩ ← a.equal b
    return (const (if always then 1 else 0)).cast (by simp [Operator.apply, h])
  | .min => do
    match ← a.less b with
    | ⟨true, h⟩ => return a.cast (by simp [Operator.apply, h])
    | ⟨false, h⟩ => return b.cast (by simp [Operator.apply, h])

end Form

/-- The same for a function that may be null. -/
inductive Nullable (v : Nat → Option Rat)
  | null (always : ∀ t, v t = none)
  | form {f : Nat → Rat} (form : Form f) (always : ∀ t, v t = some (f t))

def Nullable.cast {v w : Nat → Option Rat} (same : ∀ t, v t = w t) : Nullable v → Nullable w
  | .null h => .null fun t => same t ▸ h t
  | .form a h => .form a fun t => same t ▸ h t

def formOf {n : Nat → Rat} (argument : Form n) : (e : Expression) → Option (Nullable fun t => e.value (n t))
  | .number value => some (.form (.const value) fun _ => rfl)
  | .n => some (.form argument fun _ => rfl)
  | .null => some (.null fun _ => rfl)
  | .apply operator left right => do
    match ← formOf argument left, ← formOf argument right with
    | .null h, _ | _, .null h => return .null (by simp [Expression.value, h])
    | .form a ha, .form b hb => return .form (← a.apply b operator) (by simp [Expression.value, ha, hb])
  | .choice test ifTrue ifFalse => do
    let .form a ha ← formOf argument test | none
    match ← a.equal (.const 0) with
    | ⟨true, h⟩ => return (← formOf argument ifFalse).cast (by simp [Expression.value, ha, h])
    | ⟨false, h⟩ => return (← formOf argument ifTrue).cast (by simp [Expression.value, ha, h])

/-- The two are shown to be equal at `start`, and at each `period` after it. -/
def identical (a b : Expression) (start period : Nat) : Bool :=
  match formOf (.line start period) a, formOf (.line start period) b with
  | some (.null _), some (.null _) => true
  | some (.form x _), some (.form y _) => (x.same y).isSome
  | _, _ => false

theorem value_of_identical {a b : Expression} {start period : Nat} (h : identical a b start period)
    (t : Nat) : a.value (start + t * period : Nat) = b.value (start + t * period : Nat) := by
  rw [Rat.natCast_add, Rat.natCast_mul]
  unfold identical at h
  split at h
  next left right _ _ => exact (left t).trans (right t).symm
  next left _ _ right _ _ =>
    exact (left t).trans (((Option.get _ h).down t) ▸ (right t).symm)
  next => contradiction

end Boardproof.Strip
