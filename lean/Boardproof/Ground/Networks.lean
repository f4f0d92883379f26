import Boardproof.Ground.Attacks
/-! Connections as formulas, and the rule `connected`: "Connection" in `docs/specification/grounding.md`. -/
namespace Boardproof
open Formula

inductive Node
  | square (square : Square)
  | piece (piece : Piece)
  | tie (members : List Piece)
  deriving DecidableEq

/-- A connection whose literals are still formulas. -/
structure Network where
  nodes : List Node
  present : Node → Formula
  links : List (Node × Node × List Formula)

def Network.Holds (n : Network) (X : Placement) : Prop :=
  Connected (fun v => v ∈ n.nodes ∧ (n.present v).eval X)
    fun v w => ∃ clear, (v, w, clear) ∈ n.links ∧ clear.all (eval X)

/-- Pieces that are joined to each other if the formulas are true. -/
abbrev Tie := List Piece × List Formula

def Tie.links : Tie → List (Node × Node × List Formula)
  | ([a, b], clear) => [(.piece a, .piece b, clear)]
  | (members, clear) => members.map fun a => (.piece a, .tie members, clear)

theorem Tie.mem_links {tie : Tie} {v w : Node} {clear : List Formula} :
    (v, w, clear) ∈ tie.links ↔ clear = tie.2 ∧
      ((∃ a b, tie.1 = [a, b] ∧ v = .piece a ∧ w = .piece b) ∨
        tie.1.length ≠ 2 ∧ w = .tie tie.1 ∧ ∃ a ∈ tie.1, v = .piece a) := by
  obtain ⟨_ | ⟨a, _ | ⟨b, _ | _⟩⟩, _⟩ := tie <;> simp [links] <;> grind

def tiedNetwork (all : List Piece) (ties : List Tie) : Network where
  nodes := all.map .piece ++ ((ties.filter (·.1.length ≠ 2)).map (.tie ·.1)).eraseDups
  present
    | .piece q => piece q
    | .tie members => any (members.map piece)
    | .square _ => any []
  links := ties.flatMap Tie.links

/-- The ties say just which of the pieces are joined. -/
structure AreTies (X : Placement) (all : List Piece) (joined : Piece → Piece → Prop)
    (ties : List Tie) : Prop where
  members : ∀ tie ∈ ties, ∀ a ∈ tie.1, a ∈ all
  long : ∀ tie ∈ ties, tie.1.length ≠ 2 → tie.2 = []
  complete : ∀ a ∈ all, ∀ b ∈ all, joined a b →
    ∃ tie ∈ ties, a ∈ tie.1 ∧ b ∈ tie.1 ∧ tie.2.all (eval X)
  sound : ∀ tie ∈ ties, tie.2.all (eval X) → ∀ a ∈ tie.1, ∀ b ∈ tie.1,
    a = b ∨ joined a b ∨ joined b a

/-- Each piece is absent, or alone, or has a partner. -/
def partnerRows (all : List Piece) (ties : List Tie) : List Formula :=
  all.map fun a => clause <| .not (piece a) :: .not (atLeast 2 (all.map piece)) ::
    (ties.filter (a ∈ ·.1)).flatMap fun tie =>
      (tie.1.filter (· ≠ a)).map fun b => Formula.all (piece b :: tie.2)

namespace AreTies
variable {X : Placement} {all : List Piece} {joined : Piece → Piece → Prop} {ties : List Tie}

theorem present_iff {v : Node} :
    v ∈ (tiedNetwork all ties).nodes ∧ ((tiedNetwork all ties).present v).eval X ↔ match v with
      | .piece q => q ∈ all.filter X
      | .tie members => (∃ clear, (members, clear) ∈ ties) ∧ members.length ≠ 2 ∧ ∃ a ∈ members, X a
      | .square _ => False := by
  cases v <;> simp [tiedNetwork] <;> grind

theorem holds_of_connected (h : AreTies X all joined ties)
    (connected : Connected (· ∈ all.filter X) joined) : (tiedNetwork all ties).Holds X := by
  intro side kept
  simp only [present_iff] at kept ⊢
  have linked {tie} (mem : tie ∈ ties) (clear : tie.2.all (eval X)) {v w} link hv hw :=
    kept v w hv hw ⟨_, List.mem_flatMap.2 ⟨tie, mem, Tie.mem_links.2 ⟨rfl, link⟩⟩, clear⟩
  have long {tie} (mem : tie ∈ ties) (two : tie.1.length ≠ 2) {a} (ha : a ∈ tie.1) (there : X a) :
      side (.piece a) = side (.tie tie.1) :=
    linked mem (by rw [h.long _ mem two]; rfl) (.inr ⟨two, rfl, a, ha, rfl⟩)
      (List.mem_filter.2 ⟨h.members _ mem a ha, there⟩) ⟨⟨_, mem⟩, two, a, ha, there⟩
  have pieces := connected (side <| .piece ·) fun a b ha hb near => by
    have ⟨⟨inA, thereA⟩, inB, thereB⟩ := And.intro (List.mem_filter.1 ha) (List.mem_filter.1 hb)
    obtain ⟨tie, mem, ta, tb, clear⟩ := h.complete a inA b inB near
    by_cases two : tie.1.length = 2
    · obtain ⟨_ | ⟨x, _ | ⟨y, _ | _⟩⟩, _⟩ := tie <;> simp at two ta tb
      have := linked mem clear (.inl ⟨x, y, rfl, rfl, rfl⟩)
      obtain rfl | rfl := ta <;> obtain rfl | rfl := tb
      · rfl
      · exact this ha hb
      · exact (this hb ha).symm
      · rfl
    · rw [long mem two ta thereA, long mem two tb thereB]
  have stands (v : Node) (hv) : ∃ a ∈ all.filter X, side (.piece a) = side v :=
    match v, (present_iff (all := all) (ties := ties) (X := X) (v := v)).1 hv with
    | .piece q, hq => ⟨q, hq, rfl⟩
    | .tie _, ⟨⟨_, mem⟩, two, a, ha, there⟩ =>
      ⟨a, List.mem_filter.2 ⟨h.members _ mem a ha, there⟩, long mem two ha there⟩
  intro v w hv hw
  obtain ⟨a, ha, one⟩ := stands v (present_iff.2 hv)
  obtain ⟨b, hb, other⟩ := stands w (present_iff.2 hw)
  rw [← one, ← other, pieces a b ha hb]

theorem connected_of_holds (h : AreTies X all joined ties)
    (holds : (tiedNetwork all ties).Holds X) : Connected (· ∈ all.filter X) joined := by
  intro side kept a b ha hb
  let extended : Node → Bool
    | .piece q => side q
    | .tie members => members.any fun q => X q && side q
    | .square _ => false
  refine holds extended ?_ (.piece a) (.piece b) (present_iff.2 ha) (present_iff.2 hb)
  rintro v w hv hw ⟨_, link, clear⟩
  obtain ⟨tie, mem, own⟩ := List.mem_flatMap.1 link
  obtain ⟨rfl, shape⟩ := Tie.mem_links.1 own
  have alike (x) (hx : x ∈ tie.1) (y) (hy : y ∈ tie.1) (one : X x) (other : X y) :
      side x = side y := by
    have inX := List.mem_filter.2 ⟨h.members _ mem x hx, one⟩
    have inY := List.mem_filter.2 ⟨h.members _ mem y hy, other⟩
    obtain rfl | near | near := h.sound _ mem clear x hx y hy
    · rfl
    · exact kept x y inX inY near
    · exact (kept y x inY inX near).symm
  obtain ⟨x, y, pair, rfl, rfl⟩ | ⟨-, rfl, x, hx, rfl⟩ := shape
  · exact alike x (by simp [pair]) y (by simp [pair]) (List.mem_filter.1 (present_iff.1 hv)).2
      (List.mem_filter.1 (present_iff.1 hw)).2
  · have there := (List.mem_filter.1 (present_iff.1 hv)).2
    rw [Bool.eq_iff_iff]
    simp only [extended, List.any_eq_true, Bool.and_eq_true]
    exact ⟨fun yes => ⟨x, hx, there, yes⟩,
      fun ⟨y, hy, other, yes⟩ => alike x hx y hy there other ▸ yes⟩

theorem all_partnerRows (h : AreTies X all joined ties) (distinct : all.Nodup)
    (connected : Connected (· ∈ all.filter X) joined) : (partnerRows all ties).all (eval X) := by
  refine List.all_eq_true.2 (List.forall_mem_map.2 fun a ha =>
    Decidable.byContradiction fun no => ?_)
  simp only [eval_clause, List.any_cons, Bool.or_eq_true, not_or, eval_not, eval_piece,
    eval_atLeast, List.countP_map, Function.comp_def, Bool.not_eq_true', Bool.not_eq_false,
    decide_eq_true_eq] at no
  obtain ⟨there, several, lonely⟩ := no
  have unjoined (b) (hb : b ∈ all.filter X) (near : joined a b ∨ joined b a) : b = a := by
    have ⟨inB, thereB⟩ := List.mem_filter.1 hb
    have ⟨tie, mem, ta, tb, clear⟩ : ∃ tie ∈ ties, a ∈ tie.1 ∧ b ∈ tie.1 ∧ tie.2.all (eval X) :=
      near.elim (h.complete a ha b inB) fun near =>
        (h.complete b inB a ha near).imp fun _ t => ⟨t.1, t.2.2.1, t.2.1, t.2.2.2⟩
    refine Decidable.byContradiction fun differ => lonely (List.any_eq_true.2 ⟨_,
      List.mem_flatMap.2 ⟨tie, by simp [mem, ta],
        List.mem_map_of_mem (a := b) (by simp [tb, differ])⟩, ?_⟩)
    rw [eval_all, List.all_cons, eval_piece, thereB, clear]; rfl
  have only (b) (hb : b ∈ all) (thereB : X b) : b = a := by
    simpa using connected (· = a) (fun x y hx hy near => by
      have := unjoined x hx
      have := unjoined y hy
      grind) b a (List.mem_filter.2 ⟨hb, thereB⟩) (List.mem_filter.2 ⟨ha, there⟩)
  have := (countP_le_one (test := fun q => X q) distinct).2 fun x hx y hy one other => by
    rw [only x hx one, only y hy other]
  omega

end AreTies

namespace Problem
variable {p : Problem} {X : Placement} (forms : p.Forms) (kinds : List Kind)

def attackTies (p : Problem) (kinds : List Kind) : List Tie :=
  (pieces kinds p.squares).flatMap fun a =>
    (pieces kinds ((p.reach a).filter (· < p.squareCount))).map fun b =>
      ([a, b], p.clear a b.square)

def Forms.ties : List Tie :=
  match kinds with
  | [kind] => match forms.cliques kind with
    | some cliques => cliques.1.map fun c => (pieces [kind] c.mergeSort, [])
    | none => p.attackTies [kind]
  | kinds => p.attackTies kinds

theorem Forms.areTies :
    AreTies X (pieces kinds p.squares) (fun a b => p.attacks X a b.square) (forms.ties kinds) := by
  have general (kinds) :
      AreTies X (pieces kinds p.squares) (fun a b => p.attacks X a b.square)
        (p.attackTies kinds) := by
    constructor <;> try simp only [attackTies, List.forall_mem_flatMap, List.forall_mem_map]
    · simp +contextual [Stock.squares]
    · simp
    · intro a ha b hb attack
      refine ⟨_, List.mem_flatMap.2 ⟨a, ha, List.mem_map_of_mem (a := b) ?_⟩, ?_⟩
      · simpa [mem_reach attack, Stock.squares] using hb
      · exact ⟨by simp, by simp, all_clear.trans attack⟩
    · simp +contextual only [all_clear]; grind
  fun_cases Forms.ties forms kinds <;> try exact general _
  next kind cliques _ =>
  constructor <;> try simp only [List.forall_mem_map]
  · intro c hc a ha
    simp only [mem_pieces, List.mem_mergeSort] at ha ⊢
    exact ⟨ha.1, cliques.2.mem_squares hc ha.2⟩
  · simp
  · rintro ⟨k, s⟩ ha b hb attack
    simp only [mem_pieces, List.mem_singleton] at ha hb
    obtain ⟨rfl, hs⟩ := ha
    obtain ⟨-, c, hc, sc, tc⟩ := (cliques.2.attacks_iff hs).1 attack
    exact ⟨_, List.mem_map_of_mem hc, by simp [sc, tc, hb.1]⟩
  · rintro c hc - ⟨k, s⟩ ha ⟨j, t⟩ hb
    simp only [mem_pieces, List.mem_singleton, List.mem_mergeSort] at ha hb
    obtain ⟨⟨rfl, sc⟩, rfl, tc⟩ := ha, hb
    by_cases same : s = t
    · exact .inl (by rw [same])
    · have hs := cliques.2.mem_squares hc sc
      exact .inr (.inl ((cliques.2.attacks_iff hs).2 ⟨same, c, hc, sc, tc⟩))

def Forms.groupRows : List Formula :=
  clause (on kinds p.squares) :: partnerRows (pieces kinds p.squares) (forms.ties kinds)

def Forms.groupNetwork : Network := tiedNetwork (pieces kinds p.squares) (forms.ties kinds)

theorem Forms.one_group (distinct : (pieces kinds p.squares).Nodup) :
    (forms.groupRows kinds).all (eval X) ∧ (forms.groupNetwork kinds).Holds X ↔
      p.Obeys X (.connected kinds) := by
  have ties := forms.areTies (X := X) kinds
  have some : (clause (on kinds p.squares)).eval X ↔ p.present X kinds ≠ [] := by
    rw [eval_clause]; simp [on, present, -mem_pieces]
  rw [groupRows, List.all_cons, Bool.and_eq_true, some]
  exact ⟨fun h => ⟨h.1.1, ties.connected_of_holds h.2⟩,
    fun h => ⟨⟨h.1, ties.all_partnerRows distinct h.2⟩, ties.holds_of_connected h.2⟩⟩

end Problem
end Boardproof
