import Boardproof.Ground.Attacks
import Boardproof.Ground.Readings
/-! Conditions, measures and rules as formulas, and the theorem that they say the same. -/
namespace Boardproof.Problem
open Formula

variable {p : Problem} {X : Placement}

/-! ## Conditions -/

def condition (p : Problem) (square : Square) : Condition → Formula
  | .holds kinds => any (on kinds [square])
  | .among squares => if square ∈ squares then .not (any []) else any []
  | .attackedBy kinds range => all (range.gates (ones (p.attacking kinds square)))
  | .attacks targets range => any <| (pieces p.kinds [square]).map fun q =>
    all (piece q :: range.gates (ones (p.victims q targets)))
  | .attacksSquare kinds inner range => any <| (pieces kinds [square]).map fun q =>
    all (piece q :: range.gates (ones (p.reached q fun t => [p.condition t inner])))
  | .onLine lines kinds range => any <| (lines.filter (square ∈ ·)).map fun line =>
    all (range.gates (ones (on kinds line)))
  | .any options => any (options.map (p.condition square))
  | .all required => all (required.map (p.condition square))
  | .not inner => .not (p.condition square inner)

@[simp] theorem eval_condition {s : Square} {c : Condition} :
    (p.condition s c).eval X = p.meets X s c := by
  match c with
  | .holds _ | .attackedBy .. | .attacks .. | .onLine .. =>
    simp only [condition, meets, eval_any, any_on, eval_all, Range.all_gates, count_attacking,
      List.any_map, List.any_filter, Function.comp_def, List.all_cons, eval_piece, count_victims,
      count_on, Sum.value_ones]
  | .among squares => by_cases h : s ∈ squares <;> simp [condition, meets, h]
  | .attacksSquare _ inner _ =>
    have ih (t : Square) := @eval_condition t inner
    simp only [condition, meets, eval_any, List.any_map, Function.comp_def, eval_all, List.all_cons,
      eval_piece, Range.all_gates, count_reached, ← List.map_eq_flatMap, List.countP_map, ih,
      Sum.value_ones]
  | .any parts | .all parts =>
    have : (parts.map (p.condition s)).map (eval X) = parts.map (p.meets X s) := by
      rw [List.map_map]
      exact List.map_congr_left fun part _ => eval_condition
    simp only [condition, meets, ← this, eval_any, eval_all, List.any_map, List.all_map]
    rfl
  | .not inner => simp only [condition, meets, eval_not, @eval_condition s inner]

/-! ## Measures -/

/-- What the formulas of the other rules take for granted. -/
structure Orderly (p : Problem) (X : Placement) : Prop where
  fits : p.Fits X
  uncrowded : p.Uncrowded X
  armies : ∀ kinds, .equalArmies kinds ∈ p.rules → p.Obeys X (.equalArmies kinds)

theorem Solution.orderly (h : p.Solution X) : p.Orderly X :=
  ⟨h.fits, h.uncrowded, fun _ => h.rules _⟩

def keepsEqual (p : Problem) (k j : Kind) : Bool :=
  p.rules.any fun | .equalArmies kinds => k ∈ kinds ∧ j ∈ kinds | _ => false

/-- The sum whose value is the measure's. -/
def Forms.counted (forms : p.Forms) : Measure → Formula.Sum
  | .pieces kinds squares => ones (on kinds squares)
  | .weight weights => weights.map fun (q, weight) => (weight, piece q)
  | .army kind _ => ones (on [kind] p.squares)
  | .colours kinds => ones <| kinds.map fun kind => any (on [kind] p.squares)
  | .unattacked squares => ones <| squares.map fun s => .not (any (forms.covering p.kinds s))
  | .squares c squares => ones (squares.map (p.condition · c))
  | .linesHolding lines kinds range =>
    ones <| lines.map fun line => all (range.gates (ones (on kinds line)))
  | .readings words lines => ones <| (lines ++ lines.map (·.reverse)).filterMap fun line =>
    let possible := words.filter (·.length ≤ line.length)
    if possible.isEmpty then none else some (any (possible.map (p.spells line)))

/-- The measure's parts: an army has one more for each other kind. -/
def Forms.parts (forms : p.Forms) (m : Measure) : List Formula.Sum :=
  forms.counted m :: match m with
    | .army kind others => (others.filter (p.keepsEqual kind)).map fun j => ones (on [j] p.squares)
    | _ => []

/-- Readings are grounded only where a square holds one piece. -/
def CanGround (p : Problem) (m : Measure) : Bool := !(m matches .readings .. && p.shareSquares)

variable {forms : p.Forms} {m : Measure}

theorem count_counted (can : p.CanGround m) (h : p.Orderly X) :
    (forms.counted m).value X = p.value X m := by
  cases m <;> simp only [Forms.counted, value, Sum.value_ones, count_on]
  case weight weights =>
    clear can
    induction weights with
    | nil => rfl
    | cons entry rest ih => cases e : X entry.1 <;> simp_all [Sum.value]
  case colours | squares | linesHolding =>
    simp only [List.countP_map, Function.comp_def, eval_any, any_on, eval_condition, eval_all,
      Range.all_gates, Sum.value_ones, count_on]
  case unattacked =>
    simp only [List.countP_map, Function.comp_def, eval_not, eval_any, any_covering]
    exact List.countP_congr (by simp)
  case readings words lines =>
    have single (s) :=
      length_reading_single (s := s) h.fits h.uncrowded (by simpa [CanGround] using can)
    rw [List.countP_filterMap]
    refine List.countP_congr fun line _ => ?_
    have short := length_reading_le single (line := line)
    split
    next none => simp at none ⊢; exact fun mem => Nat.not_lt.2 short (none _ mem)
    next => simp [eval_spells single h.fits, short]

theorem count_part {part : Formula.Sum} (can : p.CanGround m) (h : p.Orderly X)
    (mem : part ∈ forms.parts m) : part.value X = p.value X m := by
  obtain rfl | mem := List.mem_cons.1 mem
  · exact count_counted can h
  split at mem
  · simp only [List.mem_map, List.mem_filter, keepsEqual, List.any_eq_true] at mem
    obtain ⟨j, ⟨-, rule, listed, equal⟩, rfl⟩ := mem
    split at equal
    · have ⟨hk, hj⟩ := of_decide_eq_true equal
      exact Sum.value_ones.trans (count_on.trans (h.armies _ listed _ hj _ hk))
    · contradiction
  · contradiction

/-- A test of the value of every part is a test of the measure. -/
theorem all_parts {test : Nat → Bool} (can : p.CanGround m) (h : p.Orderly X) :
    (forms.parts m).all (fun part => test (part.value X)) = test (p.value X m) := by
  rw [Bool.eq_iff_iff, List.all_eq_true]
  exact ⟨fun all => count_counted can h ▸ all _ List.mem_cons_self,
    fun one part mem => count_part can h mem ▸ one⟩

/-! ## Rules -/

def clause (options : List Formula) : Formula := atLeast 1 options

@[simp] theorem eval_clause {fs : List Formula} : (clause fs).eval X = fs.any (eval X) := by
  rw [Bool.eq_iff_iff]; simp [clause]

def Forms.rule (forms : p.Forms) : Rule → List Formula
  | .nonAttacking kinds among =>
    kinds.flatMap fun k => (kinds.filter (among.pairs k)).flatMap (forms.noAttack k)
  | .dominating false kinds squares => squares.map fun s => clause (forms.covering kinds s)
  | .dominating true kinds squares => squares.map fun s => atLeast 1 (p.attacking kinds s)
  | .irredundant total kinds squares =>
    let alone (s : Square) := if s ∈ squares then
      [.not (atLeast 2 ((if total then [] else on kinds [s]) ++ p.attacking kinds s))] else []
    (pieces kinds p.squares).map fun q =>
      clause (.not (piece q) :: (p.reached q alone ++ if total then [] else alone q.square))
  | .count counted range => range.rows (ones (counted.map piece))
  | .equalArmies kinds => kinds.flatMap fun k => (kinds.filter (· != k)).map fun j =>
    atLeast (on [j] p.squares).length (on [k] p.squares ++ (on [j] p.squares).map .not)
  | .attacks kinds targets range => (pieces kinds p.squares).flatMap fun q =>
    (range.gates (ones (p.victims q targets))).map (clause [.not (piece q), ·])
  | .everySquare c squares => squares.map fun s => clause [p.condition s c]
  | .measure m range => (forms.parts m).flatMap range.rows

theorem all_equalArmies {kinds : List Kind} :
    (forms.rule (.equalArmies kinds)).all (eval X) ↔ p.Obeys X (.equalArmies kinds) := by
  have larger (k j : Kind) : (on [j] p.squares).length ≤
      X.count [k] p.squares + ((on [j] p.squares).map .not).countP (eval X) ↔
      X.count [j] p.squares ≤ X.count [k] p.squares := by
    have := @count_not X (on [j] p.squares)
    rw [count_on] at this
    omega
  simp only [Forms.rule, Obeys, List.all_eq_true, List.forall_mem_flatMap, List.forall_mem_map,
    eval_atLeast, List.countP_append, count_on, larger, List.mem_filter, decide_eq_true_eq]
  refine ⟨fun h k hk j hj => ?_, fun h k hk j hj => Nat.le_of_eq (h j hj.1 k hk)⟩
  by_cases same : j = k
  · rw [same]
  · exact Nat.le_antisymm (h j hj k ⟨hk, by simpa using Ne.symm same⟩) (h k hk j ⟨hj, by simpa⟩)

theorem all_rule {rule : Rule} (can : ∀ m range, rule = .measure m range → p.CanGround m)
    (h : p.Orderly X) : (forms.rule rule).all (eval X) ↔ p.Obeys X rule := by
  match rule with
  | .nonAttacking kinds among =>
    have onBoard {q} (there : X q) : q.square ∈ p.squares := List.mem_range.2 (h.fits _ there).2
    simp only [Forms.rule, Obeys, List.all_flatMap, List.all_eq_true (l := kinds),
      List.all_eq_true (l := kinds.filter _), all_noAttack h.fits h.uncrowded, List.mem_filter,
      mem_present, Bool.not_eq_true]
    exact ⟨fun h a ha b hb pairs => h _ ha.1 _ ⟨hb.1, pairs⟩ _ _ ha.2.2 hb.2.2,
      fun h k hk j hj s t a b => h ⟨k, s⟩ ⟨hk, onBoard a, a⟩ ⟨j, t⟩ ⟨hj.1, onBoard b, b⟩ hj.2⟩
  | .dominating false .. =>
    simp only [Forms.rule, Obeys, List.all_eq_true, List.forall_mem_map, eval_clause, any_covering,
      decide_eq_true_eq]
  | .dominating true .. =>
    simp only [Forms.rule, Obeys, List.all_eq_true, List.forall_mem_map, eval_atLeast,
      count_attacking, decide_eq_true_eq, coverers, if_true, Nat.zero_add, Nat.succ_le_iff]
  | .irredundant total kinds squares =>
    have reached (q tests) : (p.reached q tests).any (eval X) ↔
        ∃ t, p.attacks X q t ∧ (tests t).any (eval X) := by
      rw [List.any_eq_true, ← List.countP_pos_iff, count_reached, List.countP_pos_iff,
        ← List.any_eq_true, List.any_flatMap, List.any_eq_true]
      simp only [mem_attacked]
    have alone (s : Square) : List.any (if s ∈ squares then
        [.not (atLeast 2 ((if total then [] else on kinds [s]) ++ p.attacking kinds s))] else [])
          (eval X) ↔ s ∈ squares ∧ p.coverers X total kinds s < 2 := by
      by_cases mem : s ∈ squares <;> cases total <;> simp [mem, coverers]
    simp only [Forms.rule, Obeys, List.all_eq_true, List.forall_mem_map, eval_clause, List.any_cons,
      List.any_append, Bool.or_eq_true, reached,
        apply_ite (List.any · (eval X) = true) (total = true),
      alone, present, List.mem_filter, eval_not, eval_piece, and_imp]
    refine forall_congr' fun q => forall_congr' fun _ => ?_
    clear reached alone can
    cases total <;> grind
  | .count .. =>
    simp only [Forms.rule, Obeys, Range.all_rows, Sum.value_ones, List.countP_map,
      Function.comp_def, eval_piece]
  | .equalArmies _ => exact all_equalArmies
  | .attacks .. =>
    simp only [Forms.rule, Obeys, List.all_flatMap, List.all_map, Function.comp_def, eval_clause,
      List.any_cons, List.any_nil, Bool.or_false, ← List.or_all_distrib_left, Range.all_gates,
      count_victims, present, ← List.all_eq_true, List.all_filter, eval_not, eval_piece,
      Sum.value_ones]
  | .everySquare .. => simp [Forms.rule, Obeys]
  | .measure m range =>
    simp only [Forms.rule, Obeys, List.all_flatMap, Range.all_rows, all_parts (can _ _ rfl) h]

/-- All the rows of the problem. -/
def Forms.rows (forms : p.Forms) : List Formula :=
  p.givens.map (clause [piece ·]) ++ (pieces p.kinds p.barred).map (clause [.not <| piece ·]) ++
    (if p.shareSquares then [] else p.squares.map fun s => atMost 1 (on p.kinds [s])) ++
    p.rules.flatMap forms.rule

def CanGroundRules (p : Problem) : Bool :=
  p.rules.all fun | .measure m _ => p.CanGround m | _ => true

/-- The rows hold of just the solutions. -/
theorem all_rows (can : p.CanGroundRules) (fits : p.Fits X) :
    forms.rows.all (eval X) ↔ p.Solution X := by
  have rule {r} (mem : r ∈ p.rules) := all_rule (forms := forms) (X := X) (rule := r)
    fun m range same => by subst same; exact List.all_eq_true.1 can _ mem
  have uncrowded : (if p.shareSquares then [] else
      p.squares.map fun s => atMost 1 (on p.kinds [s])).all (eval X) ↔ p.Uncrowded X := by
    cases h : p.shareSquares <;> simp [Uncrowded, h]
  simp only [Forms.rows, List.all_append, Bool.and_eq_true, uncrowded, List.all_flatMap,
    List.all_eq_true (l := p.rules)]
  simp only [List.all_eq_true (l := List.map _ _), List.forall_mem_map, eval_clause, List.any_cons,
    List.any_nil, Bool.or_false, eval_not, eval_piece, Bool.not_eq_true']
  constructor
  · rintro ⟨⟨⟨givens, barred⟩, uncrowded⟩, rules⟩
    have orderly : p.Orderly X := ⟨fits, uncrowded, fun _ mem => all_equalArmies.1 (rules _ mem)⟩
    exact ⟨fits, uncrowded, givens, barred, fun r mem => (rule mem orderly).1 (rules r mem)⟩
  · exact fun h =>
      ⟨⟨⟨h.givens, h.barred⟩, h.uncrowded⟩, fun r mem => (rule mem h.orderly).2 (h.rules r mem)⟩

end Boardproof.Problem
