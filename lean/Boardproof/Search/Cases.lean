import Boardproof.Endings.Gates
import Boardproof.Search.Bits
/-!
# Cases, by weighted orbits

Let the symmetries keep the solutions and what each counts for, and let O be the orbit of a spot v.
A solution that meets O shares its worth equally among its pieces in O, and each spot of O gets the
same total. So it is enough to visit those with a piece on v, each for |O| / |x ∩ O| times its
worth.
-/

namespace Boardproof.Search

variable {α β : Type}

/-! ## Sums of fractions -/

def sumOver (l : List α) (f : α → Rat) : Rat := l.foldr (f · + ·) 0

section
variable {l m : List α} {f g : α → Rat}

@[simp] theorem sumOver_nil : sumOver [] f = 0 := rfl

@[simp] theorem sumOver_cons {x : α} : sumOver (x :: l) f = f x + sumOver l f := rfl

theorem sumOver_append : sumOver (l ++ m) f = sumOver l f + sumOver m f := by
  induction l <;> simp only [List.nil_append, List.cons_append, sumOver_cons, sumOver_nil] <;> grind

theorem sumOver_congr (h : ∀ x ∈ l, f x = g x) : sumOver l f = sumOver l g := by
  induction l <;> simp_all

theorem sumOver_add : (sumOver l fun x => f x + g x) = sumOver l f + sumOver l g := by
  induction l <;> simp only [sumOver_cons, sumOver_nil] <;> grind

theorem sumOver_mul {c : Rat} : (sumOver l fun x => c * f x) = c * sumOver l f := by
  induction l <;> simp only [sumOver_cons, sumOver_nil] <;> grind

theorem sumOver_map {l : List β} {h : β → α} :
    sumOver (l.map h) f = sumOver l fun x => f (h x) := by
  induction l <;> simp [*]

theorem sumOver_perm (h : l.Perm m) : sumOver l f = sumOver m f := by
  induction h <;> grind [sumOver_cons]

theorem sumOver_ite {p : α → Bool} {c : Rat} :
    (sumOver l fun x => if p x then c else 0) = l.countP p * c := by
  induction l with
  | nil => simp
  | cons x l ih => cases h : p x <;> simp [h, ih] <;> grind

theorem sumOver_filter {p : α → Bool} :
    sumOver (l.filter p) f = sumOver l fun x => if p x then f x else 0 := by
  induction l with
  | nil => rfl
  | cons x l ih => cases h : p x <;> simp [h, ih, Rat.zero_add]

theorem sumOver_swap {k : List β} {h : α → β → Rat} :
    (sumOver l fun x => sumOver k (h x)) = sumOver k fun y => sumOver l (h · y) := by
  induction l with
  | nil => simpa using (sumOver_ite (l := k) (p := fun _ => false) (c := 0)).symm
  | cons x l ih => simp only [sumOver_cons, ih, sumOver_add]

theorem perm_of_subset [DecidableEq α] (distinct : l.Nodup) (among : l ⊆ m)
    (long : m.length ≤ l.length) : l.Perm m := by
  induction l generalizing m with
  | nil => simp_all
  | cons x l ih =>
    have ⟨mem, among⟩ := List.cons_subset.1 among
    have ⟨new, distinct⟩ := List.nodup_cons.1 distinct
    refine .trans (.cons x (ih distinct (fun y h => ?_) ?_)) (List.perm_cons_erase mem).symm
    · exact (List.mem_erase_of_ne fun same : y = x => new (same ▸ h)).2 (among h)
    · rw [List.length_erase_of_mem mem]; simp at long; omega

end

/-! ## Orbits -/

/-- A map of the spots, as the list of their images. -/
abbrev Map := Array Nat

/-- What `x` has on the image of each spot. -/
@[inline] def Map.pull (map : Map) (x : Assignment) : Assignment := fun v => map[v]?.any x

def orbit (maps : List Map) : (rounds : Nat) → Bits → Bits
  | 0, s => s
  | rounds + 1, s =>
    let more := s.union (.ofList (maps.flatMap fun map => s.members.filterMap (map[·]?)))
    if more.size = s.size then s else orbit maps rounds more

theorem orbit_induction {maps : List Map} {P : Nat → Prop}
    (closed : ∀ map ∈ maps, ∀ u v, map[u]? = some v → P u → P v) (rounds : Nat) {s : Bits}
    (start : ∀ v, s.has v → P v) : ∀ v, (orbit maps rounds s).has v → P v := by
  fun_induction orbit maps rounds s with
  | case1 | case2 => exact start
  | case3 _ s more _ ih =>
    refine ih fun v inside => ?_
    obtain old | ⟨map, mem, u, old, image⟩ :
        s.has v ∨ ∃ map ∈ maps, ∃ u, s.has u ∧ map[u]? = some v := by
      simpa [more] using inside
    · exact start v old
    · exact closed map mem u v image (start u old)

def Map.permutes (map : Map) (s : Bits) : Bool :=
  (s.members.map (map[·]?)).isPerm (s.members.map some)

theorem Map.count_pull {map : Map} {s : Bits} (h : map.permutes s) (x : Assignment) :
    s.count (map.pull x) = s.count x := by
  simpa [Bits.count, List.countP_map, Function.comp_def] using!
    (List.isPerm_iff.1 h).countP_eq (·.any x)

/-! ## Cases -/

/-- The solutions that have the `chosen` spots and no `barred` one, weighted by the `orbits`. -/
structure Case where
  chosen : List Nat := []
  barred : Bits := .empty
  orbits : List Bits := []

namespace Case

def has (c : Case) (x : Assignment) : Bool := c.chosen.all x && c.barred.count x = 0

/-- What a solution counts for, given how many pieces it has in each set. -/
@[specialize] def weight (c : Case) (pieces : Bits → Nat) : Rat :=
  c.orbits.foldr (fun orbit rest => orbit.size / pieces orbit * rest) 1

theorem weight_congr (c : Case) {one other : Bits → Nat} (same : ∀ s ∈ c.orbits, one s = other s) :
    c.weight one = c.weight other := by
  unfold weight
  generalize c.orbits = orbits at same
  induction orbits <;> simp_all

def worth (c : Case) (f : Assignment → Rat) (x : Assignment) : Rat :=
  if c.has x then c.weight (·.count x) * f x else 0

def inside (c : Case) (v : Nat) (orbit : Bits) : Case :=
  { c with chosen := v :: c.chosen, orbits := orbit :: c.orbits }

def outside (c : Case) (orbit : Bits) : Case := { c with barred := c.barred.union orbit }

variable {c : Case} {f : Assignment → Rat} {x : Assignment} {v : Nat} {o : Bits}

theorem worth_inside :
    (c.inside v o).worth f x = o.size * if x v then c.worth f x / o.count x else 0 := by
  cases h : x v <;> by_cases has : c.has x <;> simp_all [worth, inside, Case.has, weight] <;> grind

theorem worth_outside : (c.outside o).worth f x = if o.count x = 0 then c.worth f x else 0 := by
  have : (c.barred.union o).count x = 0 ↔ c.barred.count x = 0 ∧ o.count x = 0 := by
    simp only [Bits.count_eq_zero, Bits.has_union]
    grind
  simp only [worth, outside, has, this, weight]
  grind

end Case

/-- The map permutes the solutions, and keeps what each is worth. -/
structure Map.Keeps (map : Map) (all : List Assignment) (worth : Assignment → Rat) : Prop where
  solutions : (all.map map.pull).Perm all
  worth : ∀ x ∈ all, worth (map.pull x) = worth x

theorem sum_split {all : List Assignment} {maps : List Map} {c : Case} {f : Assignment → Rat}
    {v rounds : Nat} {o : Bits} (isOrbit : o = orbit maps rounds (Bits.empty.insert v))
    (keeps : ∀ map ∈ maps, map.Keeps all (c.worth f)) (permutes : ∀ map ∈ maps, map.permutes o) :
    sumOver all (c.worth f) =
      sumOver all ((c.inside v o).worth f) + sumOver all ((c.outside o).worth f) := by
  let share (u : Nat) (x : Assignment) : Rat := if x u then c.worth f x / o.count x else 0
  have equal (u) (h : o.has u) : sumOver all (share u) = sumOver all (share v) := by
    refine orbit_induction (P := fun u => sumOver all (share u) = sumOver all (share v))
      (fun map mem u w image ih => ?_) rounds (by simp) u (isOrbit ▸ h)
    rw [← ih, ← sumOver_perm (f := share u) (keeps map mem).solutions, sumOver_map]
    refine sumOver_congr fun x hx => ?_
    simp only [share, (keeps map mem).worth x hx, Map.count_pull (permutes map mem)]
    simp [Map.pull, image]
  have inside : sumOver all ((c.inside v o).worth f) =
      sumOver all fun x => sumOver o.members (share · x) := by
    rw [sumOver_swap, sumOver_congr fun u mem => equal u (Bits.mem_members.1 mem),
      sumOver_congr fun _ _ => Case.worth_inside, sumOver_mul, o.size_eq, Bits.count, ← sumOver_ite]
    rfl
  rw [inside, ← sumOver_add]
  refine sumOver_congr fun x _ => ?_
  rw [Case.worth_outside, sumOver_ite, ← Bits.count]
  split
  next zero => simp [zero, Rat.zero_add]
  next some =>
    have : (o.count x : Rat) ≠ 0 := by simpa using some
    grind

/-- A binary tree of cases: those with a piece on a spot, and those with none in its orbit. -/
inductive Tree
  | leaf
  | branch (spot : Nat) (inside outside : Tree)

/-- The tree's leaves under a case, in front of `later`. -/
def Tree.cases (size : Nat) (maps : List Map) (c : Case) (later : List Case) : Tree → List Case
  | leaf => c :: later
  | branch v inside outside =>
    let o := orbit maps size (Bits.empty.insert v)
    if maps.all (·.permutes o) then
      inside.cases size (maps.filter (·[v]? = some v)) (c.inside v o)
        (outside.cases size maps (c.outside o) later)
    else c :: later

theorem Tree.sum_cases {size : Nat} {all : List Assignment} {f : Assignment → Rat} (tree : Tree)
    {maps : List Map} {c : Case} {later : List Case}
    (keeps : ∀ map ∈ maps, map.Keeps all (c.worth f)) :
    (sumOver (tree.cases size maps c later) fun c => sumOver all (c.worth f)) =
      sumOver all (c.worth f) + sumOver later fun c => sumOver all (c.worth f) := by
  fun_induction cases size maps c later tree with
  | case1 | case3 => rfl
  | case2 maps c later v _ _ o permutes outside inside =>
    replace permutes := List.all_eq_true.1 permutes
    rw [inside, outside, sum_split (o := o) rfl keeps permutes, Rat.add_assoc]
    · refine fun map mem => ⟨(keeps map mem).solutions, fun x h => ?_⟩
      simp only [Case.worth_outside, (keeps map mem).worth x h, Map.count_pull (permutes map mem)]
    · intro map mem
      have ⟨mem, fixes⟩ := List.mem_filter.1 mem
      refine ⟨(keeps map mem).solutions, fun x h => ?_⟩
      simp only [Case.worth_inside, (keeps map mem).worth x h, Map.count_pull (permutes map mem)]
      simp [Map.pull, of_decide_eq_true fixes]

end Boardproof.Search
