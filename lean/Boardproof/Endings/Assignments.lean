import Boardproof.Rows
/-! All the assignments to some variables, as a list that only proofs use. -/

namespace Boardproof.Ending

variable {a : Assignment} {order : List Nat}

def assign (v : Nat) (value : Bool) (a : Assignment) : Assignment :=
  fun u => if u = v then value else a u

/-- The assignments that are false outside these variables. -/
def assignments : List Nat → List Assignment
  | [] => [fun _ => false]
  | v :: rest => (assignments rest).map (assign v false) ++ (assignments rest).map (assign v true)

theorem mem_assignments : a ∈ assignments order ↔ ∀ v, v ∉ order → a v = false := by
  induction order generalizing a with
  | nil => simp [assignments, funext_iff]
  | cons v rest ih =>
    simp only [assignments, List.mem_append, List.mem_map, ih]
    constructor
    · rintro (⟨b, outside, rfl⟩ | ⟨b, outside, rfl⟩) <;> simp +contextual [assign, outside]
    · intro outside
      have clear (u) (h : u ∉ rest) : assign v false a u = false := by
        simp +contextual [assign, outside, h]
      have back : assign v (a v) (assign v false a) = a :=
        funext fun u => by by_cases h : u = v <;> simp [assign, h]
      cases value : a v <;> rw [value] at back
      · exact .inl ⟨_, clear, back⟩
      · exact .inr ⟨_, clear, back⟩

theorem nodup_assignments (distinct : order.Nodup) : (assignments order).Nodup := by
  induction order with
  | nil => simp [assignments]
  | cons v rest ih =>
    obtain ⟨new, distinct⟩ := List.nodup_cons.1 distinct
    have half (value : Bool) : ((assignments rest).map (assign v value)).Nodup := by
      refine List.pairwise_map.2 ((ih distinct).imp_of_mem fun ha hb differ same => differ ?_)
      funext u
      by_cases h : u = v
      · rw [h, mem_assignments.1 ha v new, mem_assignments.1 hb v new]
      · simpa [assign, h] using congrFun same u
    refine List.nodup_append.2 ⟨half _, half _, ?_⟩
    simp only [List.forall_mem_map]
    exact fun a _ b _ same => by simpa [assign] using congrFun same v

theorem exists_solutions (M : Model) :
    ∃ all : List Assignment, all.Nodup ∧ ∀ x, x ∈ all ↔ M.Solution x := by
  classical
  refine ⟨(assignments (List.range M.placements)).filter (M.Solution ·),
    (nodup_assignments List.nodup_range).filter _, fun x => ?_⟩
  simpa [mem_assignments] using fun h : M.Solution x => h.1

end Boardproof.Ending
