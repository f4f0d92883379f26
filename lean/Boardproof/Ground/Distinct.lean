import Boardproof.Ground.Attacks
/-! Neighbourhoods, and the rules `distinct-attackers`, `-vectors` and `-distances`, as formulas. -/
namespace Boardproof
open Formula

variable {α : Type} {X : Placement}

/-- Each item with each later one. -/
def pairsOf : List α → List (α × α)
  | [] => []
  | first :: rest => rest.map (first, ·) ++ pairsOf rest

theorem forall_pairsOf {l : List α} {P : α × α → Prop} :
    (∀ pair ∈ pairsOf l, P pair) ↔ l.Pairwise fun a b => P (a, b) := by
  induction l <;> simp_all [pairsOf, or_imp, forall_and, -Prod.forall]

theorem countP_le_one_iff_pairwise {l : List α} {test : α → Bool} :
    l.countP test ≤ 1 ↔ l.Pairwise fun a b => ¬(test a ∧ test b) := by
  induction l with
  | nil => simp
  | cons a rest ih =>
    have := List.countP_eq_zero (p := test) (l := rest)
    rw [List.pairwise_cons, ← ih, List.countP_cons]
    grind

/-- Formulas of which one is true just when only one of these is. A missing one is false. -/
def Numbering.differences (n : Numbering) : Option Formula → Option Formula → List Formula
  | some f, some g => if n.same f g then [] else [all [f, .not g], all [.not f, g]]
  | f, g => f.toList ++ g.toList

theorem Numbering.any_differences {n : Numbering} {f g : Option Formula} :
    (n.differences f g).any (eval X) ↔ f.any (eval X) ≠ g.any (eval X) := by
  cases f <;> cases g <;> simp only [differences]
  case some.some f g =>
    split
    next same => simp [eval_same same]
    next => cases hf : f.eval X <;> cases hg : g.eval X <;> simp [hf, hg]
  all_goals simp

namespace Problem

/-- A formula which says that the piece is in the square's neighbourhood, unless it cannot be. -/
def near (p : Problem) (closed : Bool) (s : Square) (q : Piece) : Option Formula :=
  if closed && q.square == s then some (piece q)
  else if (p.ways q).any (·.target == s) then some (all (piece q :: p.clear q s))
  else none

variable {p : Problem} {closed onlyEmpty : Bool} {kinds : List Kind} {s : Square}

theorem neighbourhood_eq : p.neighbourhood X closed kinds s =
    (pieces kinds p.squares).filter fun q => (p.near closed s q).any (eval X) := by
  rw [neighbourhood, present, List.filter_filter]
  refine List.filter_congr fun q _ => ?_
  have := @mem_reach p X q s
  simp [reach] at this
  fun_cases near p closed s q <;>
    simp only [Option.any, eval_all, List.all_cons, eval_piece, all_clear] <;> grind

/-- The pieces of the neighbourhood, each with its kind's weight. -/
def around (p : Problem) (closed : Bool) (kinds : List Kind) (weight : Kind → Nat) (s : Square) :
    Formula.Sum :=
  (pieces kinds p.squares).filterMap fun q => (p.near closed s q).map (weight q.kind, ·)

theorem value_around {weight : Kind → Nat} : (p.around closed kinds weight s).value X =
    ((p.neighbourhood X closed kinds s).map (weight ·.kind)).sum := by
  rw [neighbourhood_eq, around]
  induction pieces kinds p.squares with
  | nil => rfl
  | cons q rest ih =>
    rw [List.filterMap_cons, List.filter_cons]
    obtain _ | f := p.near closed s q
    · exact ih
    · cases h : f.eval X <;> simp_all [Sum.value]

def Forms.distinctAttackers (forms : p.Forms) (kinds : List Kind) (squares : List Square)
    (onlyEmpty closed : Bool) : List Formula :=
  let all := pieces kinds p.squares
  let exempt (s : Square) := if onlyEmpty then on kinds [s] else []
  let candidates := squares.map fun s => (s, all.filter fun q => (p.near closed s q).isSome)
  -- Two squares that no one piece can reach are alike only if neither is reached at all.
  atMost 1 (squares.map fun s => .not (any (exempt s ++ all.filterMap (p.near closed s)))) ::
    ((pairsOf candidates).filter fun (one, other) => one.2.any (· ∈ other.2)).map
      fun ((s, _), (t, _)) => clause <| exempt s ++ exempt t ++
        all.flatMap fun q => forms.numbering.differences (p.near closed s q) (p.near closed t q)

theorem all_distinctAttackers {forms : p.Forms} {squares : List Square} :
    (forms.distinctAttackers kinds squares onlyEmpty closed).all (eval X) ↔
      p.Obeys X (.distinctAttackers kinds squares onlyEmpty closed) := by
  have exempt (s : Square) : (if onlyEmpty then on kinds [s] else []).any (eval X) =
      !(!onlyEmpty || X.count kinds [s] == 0) := by
    cases onlyEmpty
    · rfl
    · simp only [if_true, any_on]; grind
  simp only [Forms.distinctAttackers, List.all_cons, Bool.and_eq_true, eval_atMost,
    decide_eq_true_eq, countP_le_one_iff_pairwise, List.all_map, List.all_filter,
    List.all_eq_true (l := pairsOf _), forall_pairsOf, List.pairwise_map, Obeys, List.Nodup,
    List.pairwise_filter, ← List.pairwise_and_iff]
  refine List.Pairwise.iff fun s t => ?_
  have alike : p.neighbourhood X closed kinds s = p.neighbourhood X closed kinds t ↔
      ∀ q ∈ pieces kinds p.squares,
        (p.near closed s q).any (eval X) = (p.near closed t q).any (eval X) := by
    rw [neighbourhood_eq, neighbourhood_eq]
    refine ⟨fun same q mem => Bool.eq_iff_iff.2 ?_, List.filter_congr⟩
    simpa only [List.mem_filter, mem, true_and, eq_iff_iff] using congrArg (q ∈ ·) same
  have reached (s) : ((pieces kinds p.squares).filterMap (p.near closed s)).any (eval X) =
      (pieces kinds p.squares).any fun q => (p.near closed s q).any (eval X) := by
    rw [List.any_filterMap]
    exact List.any_congr rfl fun q => by cases p.near closed s q <;> rfl
  have possible (s q) (h : (p.near closed s q).any (eval X)) : (p.near closed s q).isSome :=
    Option.isSome_of_any h
  have differ : ((pieces kinds p.squares).flatMap fun q =>
      forms.numbering.differences (p.near closed s q) (p.near closed t q)).any (eval X) =
      (pieces kinds p.squares).any fun q =>
        (p.near closed s q).any (eval X) != (p.near closed t q).any (eval X) := by
    rw [List.any_flatMap]
    exact List.any_congr rfl fun q => by rw [Bool.eq_iff_iff, Numbering.any_differences, bne_iff_ne]
  simp only [Function.comp, eval_not, eval_any, eval_clause, List.any_append, exempt, Ne, alike,
    reached, differ]
  have ⟨one, other⟩ := And.intro (possible s) (possible t)
  clear exempt alike reached differ possible
  generalize pieces kinds p.squares = all
  cases (!onlyEmpty || X.count kinds [s] == 0) <;> cases (!onlyEmpty || X.count kinds [t] == 0) <;>
    simp <;> grind

def distinctPairs (kinds : List Kind) (pairs : List ((Square × Square) × List Int)) :
    List Formula :=
  (pairs.map (·.2)).eraseDups.map fun value => atMost 1 <|
    (pairs.filter (·.2 == value)).map fun ((s, t), _) =>
      all [any (on kinds [s]), any (on kinds [t])]

theorem all_distinctPairs {pairs : List ((Square × Square) × List Int)} :
    (distinctPairs kinds pairs).all (eval X) ↔ p.Obeys X (.distinctPairs kinds pairs) := by
  simp only [distinctPairs, Obeys, List.all_map, List.all_eq_true (l := List.eraseDups _),
    List.mem_eraseDups, Function.comp_def, eval_atMost, decide_eq_true_eq, List.nodup_iff_count,
    List.count, List.countP_map, List.countP_filter, eval_all, List.all_cons, List.all_nil,
    eval_any, any_on, Bool.and_true, Bool.and_comm (_ == _)]
  refine ⟨fun h value => Decidable.byContradiction fun many => many (h value ?_), fun h v _ => h v⟩
  obtain ⟨pair, mem, same⟩ := List.countP_pos_iff.1 (Nat.zero_lt_of_lt (Nat.lt_of_not_le many))
  exact List.mem_map.2 ⟨pair, mem, eq_of_beq (Bool.and_eq_true_iff.1 same).2⟩

end Problem
end Boardproof
