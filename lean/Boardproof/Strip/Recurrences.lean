/-!
# Linear recurrences

Two sequences that obey one recurrence are equal if enough of their first terms are. A recurrence
of order d is the list of its d coefficients, with that of the earliest term first.
-/
namespace Boardproof.Strip

def dot (u : Nat → Int) (start : Nat) : List Int → Int
  | [] => 0
  | c :: rest => c * u start + dot u (start + 1) rest

/-- The recurrence holds of the terms that start at `t`. -/
def Recurs (q : List Int) (u : Nat → Int) (t : Nat) : Prop := u (t + q.length) = dot u t q
  deriving Decidable

variable {q : List Int} {u v : Nat → Int} {s t : Nat}

theorem dot_congr (same : ∀ i < q.length, u (s + i) = v (t + i)) : dot u s q = dot v t q := by
  induction q generalizing s t with
  | nil => rfl
  | cons c rest ih =>
    rw [dot, dot, show u s = v t from same 0 (by simp), ih (t := t + 1) fun i _ => ?_]
    simpa only [Nat.add_right_comm _ 1, ← Nat.add_assoc] using same (i + 1) (by simpa)

theorem Recurs.congr (h : Recurs q u s) (same : ∀ i ≤ q.length, u (s + i) = v (t + i)) :
    Recurs q v t := by
  rw [Recurs, ← same _ (Nat.le_refl _), h, dot_congr fun i h => same i (Nat.le_of_lt h)]

theorem Recurs.zero : Recurs q (fun _ => 0) t := by
  unfold Recurs
  induction q generalizing t with
  | nil => rfl
  | cons c rest ih => simp [dot, ← ih]

theorem Recurs.combine (left : Recurs q u t) (right : Recurs q v t) (a b : Int) :
    Recurs q (fun i => a * u i + b * v i) t := by
  have linear : dot (fun i => a * u i + b * v i) t q = a * dot u t q + b * dot v t q := by
    clear left right
    induction q generalizing t with
    | nil => simp [dot]
    | cons c rest ih => simp only [dot, ih]; grind
  rw [Recurs, linear, ← left, ← right]

theorem constant_of_recurs {c : Int} (recurs : ∀ t, Recurs q u t) (first : ∀ t ≤ q.length, u t = c)
    (t : Nat) : u t = c := by
  induction t using Nat.strongRecOn with | _ t ih =>
  by_cases early : t ≤ q.length
  · exact first t early
  obtain ⟨s, rfl⟩ : ∃ s, t = s + q.length := ⟨t - q.length, by omega⟩
  rw [recurs s, dot_congr (v := u) (t := 0), ← recurs 0, first _ (by omega)]
  exact fun i _ => by rw [ih _ (by omega), first _ (by omega)]

/-- The sequence is always null, or but for a constant it obeys the recurrence. -/
def Regular (q : List Int) (a : Nat → Option Int) : Prop :=
  (∀ t, a t = none) ∨ ∃ u c, (∀ t, a t = some (u t + c)) ∧ ∀ t, Recurs q u t

variable {a b : Nat → Option Int}

theorem Regular.constant (c : Int) : Regular q fun _ => some c :=
  .inr ⟨fun _ => 0, c, by simp, fun _ => .zero⟩

theorem Regular.combine (left : Regular q a) (right : Regular q b) (times : Int) :
    Regular q fun t => (a t).bind fun x => (b t).map (times * x + ·) := by
  rcases left with null | ⟨u, c, values, recurs⟩
  · exact .inl (by simp [null])
  rcases right with null | ⟨v, d, values', recurs'⟩
  · exact .inl (by simp [null])
  exact .inr ⟨_, times * c + d, fun t => by simp [values, values']; grind,
    fun t => (recurs t).combine (recurs' t) times 1⟩

theorem Regular.agree (left : Regular q a) (right : Regular q b) (first : ∀ t ≤ q.length, a t = b t)
    (t : Nat) : a t = b t := by
  have start := first 0 (Nat.zero_le _)
  rcases left with null | ⟨u, c, values, recurs⟩ <;> rcases right with null' | ⟨v, d, values', recurs'⟩
  · rw [null, null']
  · simp [null, values'] at start
  · simp [values, null'] at start
  simp only [values, values', Option.some.injEq] at first ⊢
  have := constant_of_recurs (c := d - c) (fun t => (recurs t).combine (recurs' t) 1 (-1))
    (fun t early => by have := first t early; omega) t
  omega

/-- From `start` on, the terms that are `period` apart are regular. -/
structure Law where
  start : Nat
  period : Nat
  recurrence : List Int

def Law.Governs (law : Law) (a : Nat → Option Int) : Prop :=
  0 < law.period ∧ ∀ n, law.start ≤ n → Regular law.recurrence fun t => a (n + t * law.period)

def Law.after (law : Law) (start : Nat) : Law := { law with start := max law.start start }

theorem Law.Governs.after {law : Law} (h : law.Governs a) (start : Nat) :
    (law.after start).Governs a :=
  ⟨h.1, fun n late => h.2 n (Nat.le_trans (Nat.le_max_left ..) late)⟩

/-- The terms before this one settle all the rest. -/
def Law.horizon (law : Law) : Nat := law.start + (law.recurrence.length + 1) * law.period

theorem exists_residue {start period n : Nat} (positive : 0 < period) (late : start ≤ n) :
    ∃ j t, j < period ∧ n = start + j + t * period :=
  ⟨(n - start) % period, (n - start) / period, Nat.mod_lt _ positive, by
    have := Nat.mod_add_div' (n - start) period; omega⟩

theorem Law.Governs.agree {law : Law} (left : law.Governs a) (right : law.Governs b) {start : Nat}
    (early : start ≤ law.start) (first : ∀ n < law.horizon, start ≤ n → a n = b n) (n : Nat)
    (late : start ≤ n) : a n = b n := by
  by_cases before : n < law.start
  · exact first n (Nat.lt_add_right _ before) late
  obtain ⟨j, t, _, rfl⟩ := exists_residue left.1 (Nat.le_of_not_lt before)
  refine (left.2 _ (by omega)).agree (right.2 _ (by omega)) (fun t few => first _ ?_ (by omega)) t
  have := Nat.mul_le_mul_right law.period few
  rw [horizon, Nat.succ_mul]
  omega

end Boardproof.Strip
