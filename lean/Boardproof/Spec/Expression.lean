/-!
Expressions in n: "Expressions" in `docs/specification/strips.md`. Their values are exact, and `none` is null.

The kernel refuses a division by 0, a fractional power and arithmetic with null. Here they have
values all the same.
-/
namespace Boardproof

inductive Operator | add | subtract | multiply | divide | quotient | remainder | power | less | equal | min

/-- A test is 1 or 0. -/
def Operator.apply (x y : Rat) : Operator → Rat
  | .add => x + y
  | .subtract => x - y
  | .multiply => x * y
  | .divide => x / y
  | .quotient => (x / y).floor
  | .remainder => x - y * (x / y).floor
  | .power => x ^ y.floor
  | .less => if x < y then 1 else 0
  | .equal => if x = y then 1 else 0
  | .min => if x < y then x else y

inductive Expression
  | number (value : Int)
  | n
  | null
  | apply (operator : Operator) (left right : Expression)
  | choice (test ifTrue ifFalse : Expression)

def Expression.value (n : Rat) : Expression → Option Rat
  | .number value => some value
  | .n => some n
  | .null => none
  | .apply operator left right => (left.value n).bind fun x => (right.value n).map (operator.apply x)
  | .choice test ifTrue ifFalse =>
    (test.value n).bind fun x => if x = 0 then ifFalse.value n else ifTrue.value n

end Boardproof
