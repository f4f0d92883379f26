import Boardproof.Strip.Outcomes
import Boardproof.Strip.Recurrences
/-!
# From finitely many rounds to all of them

Suppose that after t periods each state's cost is on a *line* x + t·r. A layer is *steady* if at
each state the same bits are cheapest for every t. Then the costs after it are on lines too, and its
numbers of ways are one fixed linear function of those before it. If a period of steady layers moves
each line on by one step, the costs are on those lines for ever, and a recurrence that the ways obey
once they obey always.
-/
namespace Boardproof.Strip

/-- A cost and its growth, or `none` for a state that has no words. -/
abbrev Line := Option (Int × Int)

namespace Line

def «at» (line : Line) (t : Nat) : Option Int := line.map fun (cost, growth) => cost + t * growth

def shift (extra : Int) (line : Line) : Line := line.map fun (cost, growth) => (cost + extra, growth)

def advance (line : Line) : Line := line.map fun (cost, growth) => (cost + growth, growth)

def lower (a b : Line) : Line :=
  match a, b with
  | some (x, _), some (y, _) => if y < x then b else a
  | none, _ => b
  | _, none => a

/-- The lines are the same, or never meet. -/
def steady : Line → Line → Bool
  | some (x, r), some (y, s) => if x < y then r ≤ s else if y < x then s ≤ r else r = s
  | _, _ => true

theorem add_of_steady {a b : Line} (h : steady a b) : ∃ α β : Int, ∀ t (u v : Outcome),
    u.cost = a.at t → v.cost = b.at t →
      (u.add v).cost = (lower a b).at t ∧ (u.add v).ways = α * u.ways + β * v.ways := by
  match a, b with
  | none, b => exact ⟨0, 1, fun t u v => by cases u <;> cases v <;> simp [Outcome.cost, «at», lower, Outcome.add]⟩
  | some _, none =>
    exact ⟨1, 0, fun t u v => by cases u <;> cases v <;> simp [Outcome.cost, «at», lower, Outcome.add]⟩
  | some (x, r), some (y, s) =>
    refine ⟨if y < x then 0 else 1, if x < y then 0 else 1, fun t u v left right => ?_⟩
    cases u <;> cases left
    cases v <;> cases right
    have slower := @Int.mul_le_mul_of_nonneg_left r s t
    have faster := @Int.mul_le_mul_of_nonneg_left s r t
    simp only [steady] at h
    simp only [Outcome.add, lower]
    grind [Outcome.cost, Outcome.ways, «at»]

end Line

abbrev Lines := Array Line

def Lines.Fit (lines : Lines) (t : Nat) (v : Outcomes) : Prop :=
  ∀ state, (v.at state).cost = (lines.getD state none).at t

def WaysRecur (q : List Int) (f : Nat → Outcomes) (t : Nat) : Prop :=
  ∀ state, Recurs q (fun t => ((f t).at state).ways) t

/-- `F` takes vectors on these lines to vectors on those, and keeps any recurrence of their ways. -/
structure Carries (F : Outcomes → Outcomes) (before after : Lines) : Prop where
  costs : ∀ {t v}, before.Fit t v → after.Fit t (F v)
  ways : ∀ {q t} {f : Nat → Outcomes}, (∀ t, before.Fit t (f t)) → WaysRecur q f t →
    WaysRecur q (fun t => F (f t)) t

theorem Carries.id {lines : Lines} : Carries (fun v => v) lines lines := ⟨fun h => h, fun _ h => h⟩

theorem Carries.andThen {F G : Outcomes → Outcomes} {a b c : Lines} (first : Carries F a b)
    (second : Carries G b c) : Carries (fun v => G (F v)) a c :=
  ⟨fun h => second.costs (first.costs h),
    fun fit h => second.ways (fun t => first.costs (fit t)) (first.ways fit h)⟩

namespace Layer
variable (layer : Layer) (lines : Lines)

def steady : Bool :=
  layer.next.all fun (ifFalse, ifTrue) =>
    Line.steady (lines.getD ifFalse none) (Line.shift layer.cost (lines.getD ifTrue none))

def lower : Lines :=
  layer.next.map fun (ifFalse, ifTrue) =>
    Line.lower (lines.getD ifFalse none) (Line.shift layer.cost (lines.getD ifTrue none))

theorem carries (steady : layer.steady lines) : Carries layer.pass lines (layer.lower lines) := by
  suffices each : ∀ state, ∃ (α β : Int) (i j : Nat), ∀ t v, lines.Fit t v →
      ((layer.pass v).at state).cost = ((layer.lower lines).getD state none).at t ∧
      ((layer.pass v).at state).ways = α * (v.at i).ways + β * (v.at j).ways by
    refine ⟨fun fit state => ?_, fun fit recur state => ?_⟩ <;> obtain ⟨α, β, i, j, h⟩ := each state
    · exact (h _ _ fit).1
    · exact ((recur i).combine (recur j) α β).congr fun _ _ => (h _ _ (fit _)).2.symm
  intro state
  rw [Array.getD_eq_getD_getElem?, lower, Array.getElem?_map]
  simp only [Layer.at_pass]
  cases found : layer.next[state]? with
  | none => exact ⟨0, 0, 0, 0, fun _ _ _ => ⟨rfl, by simp [Outcome.ways]⟩⟩
  | some next =>
    obtain ⟨α, β, sum⟩ := Line.add_of_steady
      (Array.all_eq_true_iff_forall_mem.1 steady next (Array.mem_of_getElem? found))
    refine ⟨α, β, next.1, next.2, fun t v fit => ?_⟩
    have ways (o : Outcome) : (o.shift layer.cost).ways = o.ways := by cases o <;> rfl
    rw [← ways (v.at next.2)]
    refine sum t _ _ (fit _) ?_
    have := fit next.2
    revert this
    cases v.at next.2 <;> cases lines.getD next.2 none <;>
      simp [Outcome.cost, Outcome.shift, Line.at, Line.shift]
    omega

end Layer

def carry (lines : Lines) : (layers : List Layer) → Option { after // Carries (passes layers) lines after }
  | [] => some ⟨lines, .id⟩
  | layer :: rest => do
    let ⟨middle, first⟩ ← carry lines rest
    if h : layer.steady middle then some ⟨_, first.andThen (layer.carries middle h)⟩ else none

def carryRounds (round : List Layer) (lines : Lines) : (rounds : Nat) → Option { after //
    Carries (Nat.repeat (passes round) rounds) lines after ∧
    ∀ j < rounds, ∃ middle, Carries (Nat.repeat (passes round) j) lines middle }
  | 0 => some ⟨lines, .id, nofun⟩
  | rounds + 1 => do
    let ⟨middle, first, earlier⟩ ← carryRounds round lines rounds
    let ⟨after, second⟩ ← carry middle round
    return ⟨after, first.andThen second, Nat.forall_lt_succ_right.2 ⟨earlier, middle, first⟩⟩

/-- The lines through two vectors that are a period apart. -/
def Lines.through (first second : Outcomes) : Lines :=
  first.mapIdx fun state outcome =>
    outcome.cost.map fun cost => (cost, (second.at state).cost.getD cost - cost)

theorem Lines.fit_through (first second : Outcomes) : (through first second).Fit 0 first := by
  intro state
  simp only [Outcomes.at, through, Array.getD_eq_getD_getElem?, Array.getElem?_mapIdx]
  rcases first[state]? with _ | _ | _ <;> simp [Outcome.cost, Line.at]

theorem Lines.Fit.advance {lines : Lines} {t : Nat} {v : Outcomes}
    (fit : Lines.Fit (lines.map Line.advance) t v) : lines.Fit (t + 1) v := by
  intro state
  rw [fit state]
  simp only [Array.getD_eq_getD_getElem?, Array.getElem?_map]
  rcases lines[state]? with _ | _ | _ <;> simp [Line.advance, Line.at]
  grind

/-- From `start` on, the costs a period apart are on a line, and their ways obey any recurrence. -/
def Settled (outcome : Nat → Outcome) (start period : Nat) (recurrence : Option (List Int)) : Prop :=
  0 < period ∧ ∀ j < period,
    (∃ line : Line, ∀ t, (outcome (start + j + t * period)).cost = line.at t) ∧
    ∀ q ∈ recurrence, ∀ t, Recurs q (fun t => (outcome (start + j + t * period)).ways) t

section
variable (round : List Layer) (initial : Outcomes) (start period : Nat)

def vector (rounds : Nat) : Outcomes := Nat.repeat (passes round) rounds initial

private theorem settled {lines : Lines} {recurrence : Option (List Int)} (positive : 0 < period)
    (fit : lines.Fit 0 (vector round initial start))
    (whole : Carries (Nat.repeat (passes round) period) lines (lines.map Line.advance))
    (parts : ∀ j < period, ∃ middle, Carries (Nat.repeat (passes round) j) lines middle)
    (once : ∀ q ∈ recurrence, ∀ state < lines.size,
      Recurs q (fun t => ((vector round initial (start + t * period)).at state).ways) 0) :
    Settled (fun k => (vector round initial k).at 0) start period recurrence := by
  let f (t : Nat) := vector round initial (start + t * period)
  have later (j t : Nat) :
      vector round initial (start + j + t * period) = Nat.repeat (passes round) j (f t) := by
    rw [Nat.add_right_comm]; exact repeat_add ..
  have next (t : Nat) : f (t + 1) = Nat.repeat (passes round) period (f t) := by
    rw [← later]; exact congrArg (vector round initial) (by rw [Nat.succ_mul]; omega)
  have fits (t : Nat) : lines.Fit t (f t) := by
    induction t with
    | zero => simpa [f] using fit
    | succ t ih => exact next t ▸ (whole.costs ih).advance
  have always (q) (mem : q ∈ recurrence) (t : Nat) : WaysRecur q f t := by
    induction t with
    | succ t ih =>
      exact fun state => (whole.ways fits ih state).congr fun i _ => by rw [Nat.add_right_comm, next]
    | zero =>
      intro state
      by_cases inside : state < lines.size
      · exact once q mem state inside
      refine (Recurs.zero (t := 0)).congr fun i _ => ?_
      have := fits (0 + i) state
      revert this
      cases (f (0 + i)).at state <;> simp [Outcome.cost, Outcome.ways, Line.at, inside]
  refine ⟨positive, fun j less => ?_⟩
  obtain ⟨middle, part⟩ := parts j less
  simp only [later]
  exact ⟨⟨_, fun t => part.costs (fits t) 0⟩, fun q mem t => part.ways fits (always q mem t) 0⟩

/-- The first vectors. Only those that are `kept` are whole, and the others have just state 0. -/
def history (kept : Nat → Bool) : (rounds : Nat) → Array Outcomes × Outcomes
  | 0 => (#[], initial)
  | rounds + 1 =>
    let (earlier, v) := history kept rounds
    (earlier.push (if kept rounds then v else #[v.at 0]), passes round v)

theorem history_eq (kept : Nat → Bool) (rounds : Nat) : history round initial kept rounds =
    (((List.range rounds).map fun k =>
      if kept k then vector round initial k else #[(vector round initial k).at 0]).toArray,
      vector round initial rounds) := by
  induction rounds with
  | zero => rfl
  | succ rounds ih => simp [history, ih, List.range_succ, vector, Nat.repeat]

/-- The outcomes of so many rounds, if they show that the outcomes have settled by `start`. -/
def settle (recurrence : Option (List Int)) (rounds : Nat) : Option { known : Array Outcome //
    (∀ k < rounds, known.getD k .none = (vector round initial k).at 0) ∧
    Settled (fun k => (vector round initial k).at 0) start period recurrence } := do
  let periods := max 1 (recurrence.getD []).length
  let last := start + periods * period
  let kept (k : Nat) : Bool := start ≤ k ∧ k ≤ last ∧ (k - start) % period = 0
  let vectors := (history round initial kept (max rounds (last + 1))).1
  let sample (t : Nat) := vectors.getD (start + t * period) #[]
  have samples (t : Nat) (few : t ≤ periods) :
      sample t = vector round initial (start + t * period) := by
    have := Nat.mul_le_mul_right period few
    simp [sample, vectors, history_eq, kept, last, this,
      show start + t * period < max rounds (start + periods * period + 1) by omega]
  let lines := Lines.through (sample 0) (sample 1)
  let ⟨after, whole, parts⟩ ← carryRounds round lines period
  if h : 0 < period ∧ after = lines.map Line.advance ∧ ∀ q ∈ recurrence,
      ∀ state ∈ List.range lines.size, Recurs q (fun t => ((sample t).at state).ways) 0 then
    return ⟨vectors.map (·.at 0), fun k few => by
      have : k < max rounds (last + 1) := by omega
      by_cases whole : kept k <;> simp [vectors, history_eq, this, whole, Outcomes.at],
      settled round initial start period h.1
        (by simpa [lines, samples 0] using Lines.fit_through (sample 0) (sample 1))
        (h.2.1 ▸ whole) parts fun q mem state inside =>
          (h.2.2 q mem state (List.mem_range.2 inside)).congr fun t few => by
            cases mem; rw [samples _ (by simp [periods]; omega)]⟩
  else none

end
end Boardproof.Strip
