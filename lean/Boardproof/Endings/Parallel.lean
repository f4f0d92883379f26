/-! Work on several cores, and lines of progress. To the logic, both are as if they were absent. -/
namespace Boardproof

variable {α β : Type}

/-- The value, after a line on standard error if the job is `long`. -/
@[inline] def withProgress (long : Bool) (done total : Nat) (unit : String) (value : α) : α :=
  if long then dbgTrace s!"progress {done} {total} {unit}" fun _ => value else value

@[simp] theorem withProgress_eq {long : Bool} {done total : Nat} {unit : String} {value : α} :
    withProgress long done total unit value = value := ite_self value

/-- `items.map f`, with a task for each item if there are several. It shows its progress if the
items have a `name`. -/
def mapParallel (f : α → β) (items : List α) (name : Option String := none) : List β :=
  match items with
  | [only] => [f only]
  | items =>
    let total := items.length
    (items.map fun item => Task.spawn fun _ => f item).mapIdx fun done task =>
      withProgress name.isSome done total (name.getD "") task.get

@[simp] theorem mapParallel_eq {f : α → β} {name : Option String} {items : List α} :
    mapParallel f items name = items.map f := by
  unfold mapParallel
  split
  · rfl
  · exact List.ext_getElem (by simp) fun _ _ _ => by simp [Task.spawn]

end Boardproof
