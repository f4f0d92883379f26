import Boardproof.Spec.Expression
import Boardproof.Spec.Json
/-! Reading an expression. Its syntax is Python's. -/
namespace Boardproof.Expression

/-- Numbers, names and signs. -/
def tokens (text : String) : List String :=
  let inWord (c : Char) := c.isAlphanum || c == '_'
  let joined (a b : Char) :=
    inWord a && inWord b || String.ofList [a, b] ∈ ["**", "//", "<=", ">=", "==", "!="]
  ((text.toList.splitBy joined).filter (!·.all (·.isWhitespace))).map String.ofList

def negative (x : Expression) : Expression := apply .subtract (number 0) x

def isFalse (x : Expression) : Expression := apply .equal x (number 0)

def isTrue (x : Expression) : Expression := x.isFalse.isFalse

def floor (x : Expression) : Expression := apply .quotient x (number 1)

def max (x y : Expression) : Expression := (apply .min x.negative y.negative).negative

def either (x y : Expression) : Expression := choice x (number 1) y.isTrue

def both (x y : Expression) : Expression := choice x y.isTrue (number 0)

def call : String → List Expression → Read Expression
  | "floor", [x] => pure x.floor
  | "ceil", [x] => pure x.negative.floor.negative
  | "abs", [x] => pure (x.max x.negative)
  | "min", x :: others => pure (others.foldl (apply .min) x)
  | "max", x :: others => pure (others.foldl max x)
  | name, _ => unsupported s!"this use of \"{name}\""

/-- `name` is that of the variable. -/
def words (name : String) : List (String × Expression) :=
  [("None", null), ("False", number 0), ("True", number 1), (name, n)]

abbrev Signs := List (String × (Expression → Expression → Expression))

def products : Signs :=
  [("*", apply .multiply), ("/", apply .divide), ("//", apply .quotient), ("%", apply .remainder)]

def sums : Signs := [("+", apply .add), ("-", apply .subtract)]

def comparisons : Signs :=
  [("==", apply .equal), ("!=", fun x y => (apply .equal x y).isFalse),
    ("<", apply .less), (">=", fun x y => (apply .less x y).isFalse),
    (">", fun x y => apply .less y x), ("<=", fun x y => (apply .less y x).isFalse)]

/-- The state is the tokens that are left. -/
abbrev Parser := StateT (List String) Read

def next : Parser String := modifyGet fun left => (left.headD "", left.tail)

def skip (token : String) : Parser Bool :=
  modifyGet fun left => if left.head? == some token then (true, left.tail) else (false, left)

def expect (token : String) : Parser Unit := do
  unless ← skip token do unsupported s!"an expression that lacks \"{token}\""

/-- Operands with any of these signs between them, taken from the left. -/
def chain (signs : Signs) (operand : Parser Expression) : Parser Expression := do
  let mut result ← operand
  for _ in ← get do
    let some join := signs.lookup ((← get).headD "") | break
    result := join result (← next *> operand)
  return result

/-- What stands in brackets, with commas between. -/
def bracketed (item : Parser Expression) : Parser (List Expression) := do
  let mut items := [← expect "(" *> item]
  for _ in ← get do
    if (← skip ",") && (← get).head? != some ")" then items := items ++ [← item] else break
  expect ")" *> pure items

mutual
def atom (name : String) : (depth : Nat) → Parser Expression
  | 0 => tooDeep (α := Expression)
  | depth + 1 => do
    if ← skip "(" then return ← whole name depth <* expect ")"
    let token ← next
    if (← get).head? == some "(" then call token (← bracketed (whole name depth))
    else if let some word := (words name).lookup token then pure word
    else if let some value := token.toNat? then pure (number value)
    else unsupported (α := Expression) s!"\"{token}\" in an expression"

def factor (name : String) : (depth : Nat) → Parser Expression
  | 0 => tooDeep (α := Expression)
  | depth + 1 => do
    if ← skip "-" then return (← factor name depth).negative
    let base ← atom name depth
    if ← skip "**" then return apply .power base (← factor name depth) else return base

def whole (name : String) : (depth : Nat) → Parser Expression
  | 0 => tooDeep (α := Expression)
  | depth + 1 => do
    let sum := chain sums (chain products (factor name depth))
    let comparison : Parser Expression := do
      let left ← sum
      if ← skip "in" then
        return ((← bracketed (whole name depth)).map (apply .equal left)).foldl either (number 0)
      let some compare := comparisons.lookup ((← get).headD "") | return left
      return compare left (← next *> sum)
    let test := chain [("or", either)] (chain [("and", both)] comparison)
    let first ← test
    if ← skip "if" then return choice (← test) first (← expect "else" *> whole name depth)
    else return first
end

def read (name : String) (json : Json) : Read Expression := do
  let (found, []) ← (whole name deepest).run (tokens (← json.toText)) | unsupported "this expression"
  return found

end Boardproof.Expression
