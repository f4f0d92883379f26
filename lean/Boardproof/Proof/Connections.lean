import Boardproof.Proof.Confirmed
import Boardproof.Proof.Models
/-! Connections: when one follows from another, and the clause of a `cut` step. -/
namespace Boardproof.Connection

variable {a : Assignment} {c d : Connection}

def Link.sorted (link : Link) : Link :=
  { link with literals := link.literals.mergeSort (·.toInt ≤ ·.toInt) }

/-- The nodes in an order that does not depend on how they are numbered, as far as their literals
and those of their links tell them apart. Nothing rests on it. -/
def ranked (c : Connection) : List Nat :=
  let own (i : Nat) := hash c.nodes[i]!
  let marks := c.links.foldl (init := c.nodes.map hash) fun marks link =>
    let mark := mixHash (hash (Link.sorted link).literals) (own link.one + own link.other)
    (marks.modify link.one (· + mark)).modify link.other (· + mark)
  (List.range c.nodes.size).mergeSort (marks[·]! ≤ marks[·]!)

/-- `c` has the nodes of `d`, in some order, and at least its links. -/
def followsFrom (c d : Connection) : Bool :=
  let twins := (((d.ranked.zip c.ranked).mergeSort (·.1 ≤ ·.1)).map (·.2)).toArray
  let twin (j : Nat) := twins.getD j 0
  let links := Std.HashSet.ofList (c.links.map Link.sorted)
  let matched := Std.HashSet.ofList ((List.range d.nodes.size).map twin)
  (List.range c.nodes.size).all matched.contains &&
    (List.range d.nodes.size).all (fun j => c.nodes[twin j]? = d.nodes[j]?) &&
    d.links.all fun link =>
      links.contains (Link.sorted ⟨twin link.one, twin link.other, link.literals⟩) ||
      links.contains (Link.sorted ⟨twin link.other, twin link.one, link.literals⟩)

theorem Present.lt {i : Nat} (h : c.Present a i) : i < c.nodes.size :=
  Decidable.byContradiction fun out => by simp [Present, Nat.le_of_not_lt out] at h

theorem holds_of_followsFrom (test : c.followsFrom d) (holds : d.Holds a) : c.Holds a := by
  unfold followsFrom at test
  extract_lets _ twin links matched at test
  simp only [links, matched, Bool.and_eq_true, Bool.or_eq_true, List.all_eq_true, List.mem_range,
    Std.HashSet.contains_ofList, List.contains_iff_mem, List.mem_map, decide_eq_true_eq] at test
  obtain ⟨⟨onto, nodes⟩, linked⟩ := test
  have present {j} (lt : j < d.nodes.size) : c.Present a (twin j) ↔ d.Present a j := by
    rw [Present, nodes j lt, Present]
  have joins {i j ls} (h : ∃ link ∈ c.links, Link.sorted link = Link.sorted ⟨i, j, ls⟩)
      (all : ls.all (·.value a)) : c.Joins a i j := by
    obtain ⟨link, mem, same⟩ := h
    have ⟨one, other, literals⟩ := Link.mk.inj same
    refine ⟨link, mem, one, other, ?_⟩
    rwa [← (List.mergeSort_perm ..).all_eq, literals, (List.mergeSort_perm ..).all_eq]
  intro side kept i i' hi hi'
  obtain ⟨j, lt, rfl⟩ := onto i hi.lt
  obtain ⟨j', lt', rfl⟩ := onto i' hi'.lt
  refine holds (side <| twin ·) ?_ j j' ((present lt).1 hi) ((present lt').1 hi')
  rintro _ _ one other ⟨link, mem, rfl, rfl, all⟩
  replace one := (present one.lt).2 one
  replace other := (present other.lt).2 other
  exact (linked link mem).elim (kept _ _ one other <| joins · all)
    fun h => (kept _ _ other one (joins h all)).symm

/-- The step `cut`. If the clause is false, then a node inside is present, and so is one outside,
and no link between the two sets is open. -/
def cut (c : Connection) (clause : Clause) (inside : List Nat) :
    Read (Confirmed (∀ a, c.Holds a → clause.Holds a)) := do
  let listed := Std.HashSet.ofList clause
  let within := Std.HashSet.ofList inside
  let shown := (List.range c.nodes.size).filter (c.nodes[·]?.any (·.negate ∈ listed))
  let ⟨sides⟩ ← confirm ((∃ i ∈ shown, i ∈ within) ∧ ∃ i ∈ shown, i ∉ within)
    "the cut does not have a node that is present on each side"
  let ⟨shut⟩ ← confirm (∀ link ∈ c.links, within.contains link.one ≠ within.contains link.other →
      ∃ l ∈ c.nodes[link.one]?.toList ++ c.nodes[link.other]?.toList ++ link.literals, l ∈ listed)
    "a link crosses the cut"
  return ⟨fun a holds => Classical.byContradiction fun fails => by
    have dead (l : Literal) (h : l ∈ listed) : l.value a = false :=
      Bool.eq_false_iff.2 fun value => fails ⟨l, by simpa [listed] using h, value⟩
    have present (i) (h : i ∈ shown) : c.Present a i := by
      obtain ⟨l, found, mem⟩ := (Option.any_eq_true ..).1 (List.mem_filter.1 h).2
      simpa [Present, found] using dead _ (of_decide_eq_true mem)
    obtain ⟨⟨i, hi, yes⟩, j, hj, no⟩ := sides
    refine no (Std.HashSet.mem_iff_contains.2 (holds within.contains ?_ i j (present i hi)
      (present j hj) ▸ Std.HashSet.mem_iff_contains.1 yes))
    rintro _ _ one other ⟨link, mem, rfl, rfl, all⟩
    refine Decidable.byContradiction fun differ => ?_
    obtain ⟨l, among, h⟩ := shut link mem differ
    have := dead l h
    simp only [List.mem_append, Option.mem_toList] at among
    obtain (found | found) | mem := among
    · simp [Present, found, this] at one
    · simp [Present, found, this] at other
    · simp [List.all_eq_true.1 all l mem] at this⟩

end Boardproof.Connection
