import Boardproof.Proof.Confirmed
/-! What the checker of formulas needs, but a true formula need not have. -/
namespace Boardproof.Strip

/-- Like `confirm`, but without the fact the certificate is unsupported, and not rejected. -/
@[macro_inline] def covered (fact : Prop) [Decidable fact] (otherwise : String) :
    Read (Confirmed fact) :=
  if h : fact then pure ⟨h⟩ else unsupported otherwise

end Boardproof.Strip
