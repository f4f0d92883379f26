/-! What it means for things to form one group. -/
namespace Boardproof

/-- The things that are present cannot be shared out between two sides, with some on each, unless
two that are joined come apart. That is so if there are none. -/
def Connected {α : Type} (present : α → Prop) (joined : α → α → Prop) : Prop :=
  ∀ side : α → Bool, (∀ a b, present a → present b → joined a b → side a = side b) →
    ∀ a b, present a → present b → side a = side b

end Boardproof
