import Boardproof.Ground.Distinct
import Boardproof.Ground.Readings
import Boardproof.Ground.Routes
/-! Conditions, measures and rules as formulas, and the theorem that they say the same. -/
namespace Boardproof.Problem
open Formula

variable {p : Problem} {X : Placement}

/-! ## Conditions -/

def isWeighted (count : Count) : Bool := count matches .neighbourhood ..

mutual
def Forms.condition (forms : p.Forms) (square : Square) : Condition → Formula
  | .holds kinds => any (p.lyingIn kinds [square])
  | .among squares => if square ∈ squares then .not (any []) else any []
  | .attackedBy kinds range => all (range.gates (ones (p.attacking kinds square)))
  | .attacks targets range => any <| (pieces p.pieceKinds [square]).map fun q =>
    all (piece q :: range.gates (ones (p.victims q targets)))
  | .attacksSquare kinds inner range => any <| (pieces kinds [square]).map fun q =>
    all (piece q :: range.gates (ones (p.reached q fun t => [forms.condition t inner])))
  | .onLine lines kinds range lying => any <| (lines.filter (square ∈ ·)).map fun line =>
    all (range.gates (ones (p.lyingIn kinds line lying)))
  | .count count range =>
    all (range.gates (forms.number square count) (forms.reduces && isWeighted count))
  | .difference count minus range =>
    let terms := (forms.number square count).times 1 ++ (forms.number square minus).times (-1)
    all (forms.numbering.bounds range terms forms.reduces).gates
  | .any options => any (options.map (forms.condition square))
  | .all required => all (required.map (forms.condition square))
  | .not inner => .not (forms.condition square inner)

def Forms.number (forms : p.Forms) (square : Square) : Count → Formula.Sum
  | .neighbourhood closed kinds weight => p.around closed kinds weight square
  | .neighbours beside inner => ones ((beside square).map (forms.condition · inner))
end

variable {forms : p.Forms} {m : Measure}

mutual
@[simp] theorem eval_condition {s : Square} {c : Condition} :
    (forms.condition s c).eval X = p.meets X s c := by
  match c with
  | .holds _ | .attackedBy .. | .attacks .. | .onLine .. =>
    simp only [Forms.condition, meets, eval_any, Stock.any_lyingIn, eval_all, Range.all_gates,
      count_attacking, List.any_map, List.any_filter, Function.comp_def, List.all_cons, eval_piece,
      count_victims, Stock.count_lyingIn, Sum.value_ones]
  | .among squares => by_cases h : s ∈ squares <;> simp [Forms.condition, meets, h]
  | .attacksSquare _ inner _ =>
    have ih (t : Square) := eval_condition (s := t) (c := inner)
    simp only [Forms.condition, meets, eval_any, List.any_map, Function.comp_def, eval_all,
      List.all_cons, eval_piece, Range.all_gates, count_reached, ← List.map_eq_flatMap,
      List.countP_map, ih, Sum.value_ones]
  | .count count _ =>
    simp only [Forms.condition, meets, eval_all, Range.all_gates, value_number (count := count)]
  | .difference count minus _ =>
    rw [Forms.condition, meets, eval_all, Bool.eq_iff_iff, Bounds.all_gates, Numbering.bounds_hold]
    simp [value_number (count := count), value_number (count := minus), Int.sub_eq_add_neg]
  | .any parts | .all parts =>
    have : (parts.map (forms.condition s)).map (eval X) = parts.map (p.meets X s) := by
      rw [List.map_map]
      exact List.map_congr_left fun part _ => eval_condition
    simp only [Forms.condition, meets, ← this, eval_any, eval_all, List.any_map, List.all_map]
    rfl
  | .not inner => simp only [Forms.condition, meets, eval_not, eval_condition (c := inner)]
termination_by sizeOf c

theorem value_number {s : Square} {count : Count} :
    (forms.number s count).value X = p.number X s count := by
  match count with
  | .neighbourhood .. => rw [Forms.number, number, value_around]
  | .neighbours _ inner =>
    have ih (t : Square) := eval_condition (s := t) (c := inner)
    simp only [Forms.number, number, Sum.value_ones, List.countP_map, Function.comp_def, ih]
termination_by sizeOf count
end

/-! ## Measures -/

/-- What the formulas of the other rules take for granted. -/
structure Orderly (p : Problem) (X : Placement) : Prop where
  fits : p.Fits X
  uncrowded : p.Uncrowded X
  armies : ∀ kinds, .equalArmies kinds ∈ p.rules → p.Obeys X (.equalArmies kinds)

theorem Lawful.orderly (h : p.Lawful X) : p.Orderly X :=
  ⟨h.fits, h.uncrowded, fun _ => h.rules _⟩

def keepsEqual (p : Problem) (k j : Kind) : Bool :=
  p.rules.any fun | .equalArmies kinds => k ∈ kinds ∧ j ∈ kinds | _ => false

/-- The sum whose value is the measure's. -/
def Forms.counted (forms : p.Forms) : Measure → Formula.Sum
  | .pieces kinds squares lying => ones (p.lyingIn kinds squares lying)
  | .weight weights => weights.map fun (q, weight) => (weight, piece q)
  | .army kind _ => ones (p.army kind)
  | .colours kinds => ones <| kinds.map fun kind => any (p.army kind)
  | .unattacked squares => ones <| squares.map fun s =>
    .not (any (p.lyingIn p.kinds [s] ++ forms.covering p.pieceKinds s))
  | .squares c squares => ones (squares.map (forms.condition · c))
  | .linesHolding lines kinds range lying =>
    ones <| lines.map fun line => all (range.gates (ones (p.lyingIn kinds line lying)))
  | .readings words lines => ones <| (lines ++ lines.map (·.reverse)).filterMap fun line =>
    let possible := words.filter (·.length ≤ line.length)
    if possible.isEmpty then none else some (any (possible.map (p.spells line)))

/-- The measure's parts: an army has one more for each other kind. -/
def Forms.parts (forms : p.Forms) (m : Measure) : List Formula.Sum :=
  forms.counted m :: match m with
    | .army kind others => (others.filter (p.keepsEqual kind)).map fun j => ones (p.army j)
    | _ => []

/-- Readings are grounded only where a square holds one piece. -/
def CanGround (p : Problem) (m : Measure) : Bool :=
  !(m matches .readings ..) || !p.shareSquares && p.standing == p.kinds

theorem count_counted (can : p.CanGround m) (h : p.Orderly X) :
    (forms.counted m).value X = p.value X m := by
  cases m <;> simp only [Forms.counted, value, Sum.value_ones, Stock.count_lyingIn, count_army]
  case weight weights =>
    clear can
    induction weights with
    | nil => rfl
    | cons entry rest ih => cases e : X entry.1 <;> simp_all [Sum.value]
  case colours | squares | linesHolding =>
    simp only [List.countP_map, Function.comp_def, eval_any, any_army, eval_condition, eval_all,
      Range.all_gates, Sum.value_ones, Stock.count_lyingIn]
  case unattacked =>
    simp only [List.countP_map, Function.comp_def, eval_not, eval_any, any_covering,
      List.any_append, Stock.any_lyingIn]
    exact List.countP_congr (by simp)
  case readings words lines =>
    simp [CanGround] at can
    have single (s) := length_reading_single (s := s) h.fits h.uncrowded can.1 can.2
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
      exact Sum.value_ones.trans (count_army.trans (h.armies _ listed _ hj _ hk))
    · contradiction
  · contradiction

/-- A test of the value of every part is a test of the measure. -/
theorem all_parts {test : Nat → Bool} (can : p.CanGround m) (h : p.Orderly X) :
    (forms.parts m).all (fun part => test (part.value X)) = test (p.value X m) := by
  rw [Bool.eq_iff_iff, List.all_eq_true]
  exact ⟨fun all => count_counted can h ▸ all _ List.mem_cons_self,
    fun one part mem => count_part can h mem ▸ one⟩

/-! ## Rules -/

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
  | .connected kinds => forms.groupRows kinds
  | .count counted range => range.rows (ones (counted.map piece))
  | .equalArmies kinds => kinds.flatMap fun k => (kinds.filter (· != k)).map fun j =>
    atLeast (p.army j).length (p.army k ++ (p.army j).map .not)
  | .attacks kinds targets range => (pieces kinds p.squares).flatMap fun q =>
    (range.gates (ones (p.victims q targets))).map (clause [.not (piece q), ·])
  | .everySquare c squares => squares.map fun s => clause [forms.condition s c]
  | .measure m range =>
    (forms.parts m).flatMap (range.rows · (forms.reduces && m matches .weight _))
  | .linear terms range =>
    let terms := terms.flatMap fun (times, m) => (forms.counted m).times times
    (forms.numbering.bounds range terms forms.reduces).rows
  | .distinctAttackers kinds squares onlyEmpty closed =>
    forms.distinctAttackers kinds squares onlyEmpty closed
  | .distinctPairs kinds pairs => distinctPairs kinds pairs

def Forms.ruleNetwork (forms : p.Forms) : Rule → Option Network
  | .connected kinds => forms.groupNetwork kinds
  | _ => none

def CanGroundRule (p : Problem) : Rule → Bool
  | .measure m _ => p.CanGround m
  | .linear terms _ => terms.all (p.CanGround ·.2)
  | .nonAttacking kinds _ => kinds.all (· ∈ p.standing)
  | .connected kinds => (pieces kinds p.squares).Nodup
  | _ => true

theorem all_equalArmies {kinds : List Kind} :
    (forms.rule (.equalArmies kinds)).all (eval X) ↔ p.Obeys X (.equalArmies kinds) := by
  have larger (k j : Kind) :
      (p.army j).length ≤ p.size X k + ((p.army j).map .not).countP (eval X) ↔
      p.size X j ≤ p.size X k := by
    have := @count_not X (p.army j)
    rw [count_army] at this
    omega
  simp only [Forms.rule, Obeys, List.all_eq_true, List.forall_mem_flatMap, List.forall_mem_map,
    eval_atLeast, List.countP_append, count_army, larger, List.mem_filter, decide_eq_true_eq]
  refine ⟨fun h k hk j hj => ?_, fun h k hk j hj => Nat.le_of_eq (h j hj.1 k hk)⟩
  by_cases same : j = k
  · rw [same]
  · exact Nat.le_antisymm (h j hj k ⟨hk, by simpa using Ne.symm same⟩) (h k hk j ⟨hj, by simpa⟩)

theorem all_rule {rule : Rule} (can : p.CanGroundRule rule) (h : p.Orderly X) :
    (forms.rule rule).all (eval X) ∧ (∀ n ∈ forms.ruleNetwork rule, n.Holds X) ↔
      p.Obeys X rule := by
  cases rule
  case connected kinds =>
    simpa only [Forms.rule, Forms.ruleNetwork, Option.mem_some_iff, forall_eq'] using
      forms.one_group kinds (of_decide_eq_true can)
  all_goals refine (and_iff_left fun _ mem => by cases mem).trans ?_
  case nonAttacking kinds among =>
    have onBoard {k s} (mem : k ∈ kinds) (there : X ⟨k, s⟩) : s ∈ p.squares :=
      onBoard h.fits (of_decide_eq_true (List.all_eq_true.1 can k mem)) there
    simp only [Forms.rule, Obeys, List.all_flatMap, List.all_eq_true (l := kinds),
      List.all_eq_true (l := kinds.filter _), all_noAttack h.uncrowded, List.mem_filter,
      mem_present, Bool.not_eq_true]
    exact ⟨fun h a ha b hb pairs => h _ ha.1 _ ⟨hb.1, pairs⟩ _ ha.2.1 _ ha.2.2 hb.2.2,
      fun h k hk j hj s hs t a b => h ⟨k, s⟩ ⟨hk, hs, a⟩ ⟨j, t⟩ ⟨hj.1, onBoard hj.1 b, b⟩ hj.2⟩
  case dominating total _ _ =>
    cases total <;> simp only [Forms.rule, Obeys, List.all_eq_true, List.forall_mem_map]
    · simp only [eval_clause, any_covering, decide_eq_true_eq]
    · simp only [eval_atLeast, count_attacking, decide_eq_true_eq, coverers, if_true, Nat.zero_add,
        Nat.succ_le_iff]
  case irredundant total kinds squares =>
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
  case count =>
    simp only [Forms.rule, Obeys, Range.all_rows, Sum.value_ones, List.countP_map,
      Function.comp_def, eval_piece]
  case equalArmies => exact all_equalArmies
  case attacks =>
    simp only [Forms.rule, Obeys, List.all_flatMap, List.all_map, Function.comp_def, eval_clause,
      List.any_cons, List.any_nil, Bool.or_false, ← List.or_all_distrib_left, Range.all_gates,
      count_victims, present, ← List.all_eq_true, List.all_filter, eval_not, eval_piece,
      Sum.value_ones]
  case everySquare => simp [Forms.rule, Obeys]
  case measure m range =>
    simp only [Forms.rule, Obeys, List.all_flatMap, Range.all_rows, all_parts (m := m) can h]
  case linear terms range =>
    rw [Forms.rule, Bounds.all_rows, Numbering.bounds_hold, Obeys]
    refine iff_of_eq (congrArg (range.contains · = true) ?_)
    induction terms with
    | nil => rfl
    | cons term rest ih =>
      have ⟨first, others⟩ := Bool.and_eq_true_iff.1 can
      simp [ih others, count_counted first h]
  case distinctAttackers => exact all_distinctAttackers
  case distinctPairs => exact all_distinctPairs

/-! ## The whole problem -/

def crowdingRows (p : Problem) : List Formula :=
  p.rivals.flatMap fun kinds => p.squares.map fun s => atMost 1 <|
    p.lyingIn (kinds.filter (!p.isRoute ·)) [s] ++
      (kinds.filter p.isRoute).map fun kind => any (p.lyingIn [kind] [s])

theorem all_crowdingRows : p.crowdingRows.all (eval X) ↔ p.Uncrowded X := by
  rw [crowdingRows, List.all_eq_true]
  simp only [Uncrowded, occupants, List.forall_mem_flatMap, List.forall_mem_map, eval_atMost,
    List.countP_append, Stock.count_lyingIn, List.countP_map, Function.comp_def, eval_any,
    Stock.any_lyingIn, decide_eq_true_eq]

def drawnRoutes (p : Problem) : List Route := p.routes.filter (!p.isLone ·)

/-- All the rows of the problem, but for those of the rule `maximal`. -/
def Forms.rows (forms : p.Forms) : List Formula :=
  p.givens.map (clause [piece ·]) ++ (p.inArea p.kinds p.barred).map (clause [.not <| piece ·]) ++
    p.crowdingRows ++ p.drawnRoutes.flatMap p.routeRows ++ p.rules.flatMap forms.rule

def Forms.networks (forms : p.Forms) : List Network :=
  p.drawnRoutes.map p.routeNetwork ++ p.rules.filterMap forms.ruleNetwork

def CanGroundRules (p : Problem) : Prop :=
  (∀ rule ∈ p.rules, p.CanGroundRule rule) ∧ ∀ route ∈ p.drawnRoutes, p.CanDraw route

instance : Decidable p.CanGroundRules := instDecidableAnd

/-- The rows and the connections hold of just the lawful placements. -/
theorem all_rows (can : p.CanGroundRules) (fits : p.Fits X) :
    forms.rows.all (eval X) ∧ (∀ n ∈ forms.networks, n.Holds X) ↔ p.Lawful X := by
  have rule {r} (mem : r ∈ p.rules) := all_rule (forms := forms) (X := X) (can.1 r mem)
  have draws {r} (mem : r ∈ p.drawnRoutes) := draws_iff (X := X) (can.2 r mem)
  have routes : (∀ r ∈ p.routes, p.isLone r ∨ p.Draws X r) ↔ ∀ r ∈ p.drawnRoutes, p.Draws X r := by
    simp [drawnRoutes, Classical.or_iff_not_imp_left]
  simp only [Forms.rows, List.all_append, Bool.and_eq_true, all_crowdingRows, List.all_flatMap,
    List.all_eq_true (l := p.rules), List.all_eq_true (l := p.drawnRoutes), Forms.networks,
    List.forall_mem_append, List.forall_mem_filterMap]
  simp only [List.all_eq_true (l := List.map _ _), List.forall_mem_map, eval_clause, List.any_cons,
    List.any_nil, Bool.or_false, eval_not, eval_piece, Bool.not_eq_true']
  constructor
  · rintro ⟨⟨⟨⟨⟨givens, barred⟩, uncrowded⟩, degrees⟩, rules⟩, paths, groups⟩
    have orderly : p.Orderly X := ⟨fits, uncrowded, fun _ mem => all_equalArmies.1 (rules _ mem)⟩
    exact ⟨fits, uncrowded, givens, barred,
      routes.2 fun r mem => (draws mem).1 ⟨degrees r mem, paths r mem⟩,
      fun r mem => (rule mem orderly).1 ⟨rules r mem, groups r mem⟩⟩
  · intro h
    have obeyed (r) (mem) := (rule mem h.orderly).2 (h.rules r mem)
    have drawn (r) (mem) := (draws mem).2 (routes.1 h.routes r mem)
    exact ⟨⟨⟨⟨⟨h.givens, h.barred⟩, h.uncrowded⟩, (drawn · · |>.1)⟩, (obeyed · · |>.1)⟩,
      (drawn · · |>.2), (obeyed · · |>.2)⟩

end Boardproof.Problem
