/-!
Strict JSON: UTF-8, with no repeated key and no number but integers. `Lean.Json` would accept
`1e2`, and would keep one of two values for a key, so that people and Lean could read two claims
in one file.
-/
namespace Boardproof

/-- Why a certificate is not verified. -/
inductive Fault
  | rejected (reason : String)
  | unsupported (reason : String)

abbrev Read := Except Fault

def reject {α : Type} (reason : String) : Read α := throw (.rejected reason)

def unsupported {α : Type} (what : String) : Read α :=
  throw (.unsupported s!"the Lean checker does not cover {what}")

def ensure (test : Bool) (reason : String) : Read Unit := if test then pure () else reject reason

/-- How deeply the readers follow nested values. With this bound each of them terminates. -/
def deepest : Nat := 1000

def tooDeep {α : Type} : Read α := unsupported "values that are nested so deeply"

inductive Json
  | null
  | bool (value : Bool)
  | int (value : Int)
  | text (value : String)
  | list (items : List Json)
  | table (entries : List (String × Json))
  deriving BEq, Inhabited

namespace Json

/-! ## Parsing -/

/-- The state is a position in the bytes. -/
private abbrev Parser := ReaderT ByteArray (EStateM String Nat)

/-- The next byte, or 0 at the end. -/
@[inline] private def peek : Parser Char := do return Char.ofUInt8 ((← read)[← get]?.getD 0)

@[inline] private def next : Parser Char := peek <* modify (· + 1)

@[inline] private def skip (c : Char) : Parser Bool := do
  if (← peek) == c then modify (· + 1); return true else return false

/-- Repeat an action that takes at least one byte, for as long as the test passes. -/
@[specialize] private def repeatWhile {α : Type} (test : Parser Bool) (action : α → Parser α)
    (state : α) : Parser α := do go ((← read).size + 1) state
where @[specialize] go : (rounds : Nat) → α → Parser α
  | 0, _ => throw "the text ends too soon"
  | rounds + 1, state => do if ← test then go rounds (← action state) else return state

private def expect (word : String) : Parser Unit :=
  word.toList.forM fun c => do unless ← skip c do throw s!"expected {word}"

private def spaces : Parser Unit := repeatWhile ((·.isWhitespace) <$> peek) (fun _ => discard next) ()

private def digits : Parser Nat := do
  if ← skip '0' then return 0
  unless (← peek).isDigit do throw "expected a value"
  repeatWhile ((·.isDigit) <$> peek) (state := 0) fun value =>
    return 10 * value + ((← next).toNat - '0'.toNat)

private def fourHexDigits : Parser Nat :=
  (List.range 4).foldlM (init := 0) fun value _ => do
    let some digit := "0123456789abcdef".toList.idxOf? (← next).toLower | throw "a bad escape"
    return 16 * value + digit

/-- What follows a backslash. -/
private def escaped : Parser Char := do
  let c ← next
  if let some plain := (List.zip "\"\\/bfnrt".toList "\"\\/\x08\x0c\n\r\t".toList).lookup c then
    return plain
  unless c == 'u' do throw "a bad escape"
  let high ← fourHexDigits
  if high < 0xD800 || 0xE000 ≤ high then return Char.ofNat high
  let low ← expect "\\u" *> fourHexDigits
  unless high < 0xDC00 && 0xDC00 ≤ low && low < 0xE000 do throw "half of a surrogate pair"
  return Char.ofNat (0x10000 + (high - 0xD800) * 0x400 + (low - 0xDC00))

private def string : Parser String := do
  expect "\""
  let bytes ← repeatWhile (not <$> skip '"') (state := ByteArray.empty) fun bytes => do
    let c ← next
    if c < ' ' then throw "a string is not closed on its line"
    if c == '\\' then (bytes ++ ·.toString.toUTF8) <$> escaped else pure (bytes.push c.toUInt8)
  let some decoded := String.fromUTF8? bytes | throw "a string is not UTF-8"
  return decoded

/-- Items with commas between them, up to the closing bracket. -/
@[specialize] private def separated {α : Type} (item : Parser α) (close : Char) :
    Parser (List α) := do
  spaces
  if ← skip close then return []
  let items ← repeatWhile (skip ',') (fun items => (· :: items) <$> item) [← item]
  unless ← skip close do throw s!"expected a comma or {close}"
  return items.reverse

private def value : (depth : Nat) → Parser Json
  | 0 => throw "it is nested too deeply"
  | depth + 1 => do
    spaces
    let found ← match ← peek with
      | 'n' => expect "null" *> pure null
      | 't' => expect "true" *> pure (bool true)
      | 'f' => expect "false" *> pure (bool false)
      | '"' => text <$> string
      | '-' => next *> (fun (n : Nat) => int (-n)) <$> digits
      | '[' => next *> list <$> separated (value depth) ']'
      | '{' => do
        let entry := do spaces; let key ← string; spaces; expect ":"; return (key, ← value depth)
        let entries ← next *> separated entry '}'
        unless (entries.map (·.1)).Nodup do throw "a key appears twice in one object"
        pure (table (entries.mergeSort (·.1 ≤ ·.1)))
      | _ => (fun (n : Nat) => int n) <$> digits
    spaces
    return found

/-- The value that these bytes spell. A table's entries are sorted by key. -/
def parse (bytes : ByteArray) : Read Json :=
  match value deepest bytes 0 with
  | .ok found place =>
    if place == bytes.size then pure found else reject s!"not valid JSON, at byte {place}"
  | .error reason place => reject s!"not valid JSON, at byte {place}: {reason}"

/-! ## Taking values apart -/

def toBool : Json → Read Bool
  | bool value => pure value
  | _ => reject "expected true or false"

def toInt : Json → Read Int
  | int value => pure value
  | _ => reject "expected a whole number"

def toNat (least : Nat := 0) (json : Json) : Read Nat := do
  let value ← json.toInt
  if least ≤ value then pure value.toNat else reject s!"expected a number of at least {least}"

def toText : Json → Read String
  | text value => pure value
  | _ => reject "expected a name"

def toList {α : Type} (item : Json → Read α) : Json → Read (List α)
  | list items => items.mapM item
  | _ => reject "expected a list"

def toNats (json : Json) : Read (List Nat) := json.toList (·.toNat)

def toEntries : Json → Read (List (String × Json))
  | table entries => pure entries
  | _ => reject "expected a table"

def get? : Json → String → Option Json
  | table entries, key => entries.lookup key
  | _, _ => none

def has (json : Json) (key : String) : Bool := (json.get? key).isSome

def getD (json : Json) (key : String) (default : Json) : Json := (json.get? key).getD default

def get (json : Json) (key : String) : Read Json :=
  (json.get? key).elim (reject s!"the key \"{key}\" is missing") pure

/-- Refuse a table that has any other key, since that might change what it means. -/
def only (json : Json) (keys : List String) : Read Unit := do
  for (key, _) in ← json.toEntries do
    unless keys.contains key do unsupported s!"the key \"{key}\""

end Json
end Boardproof
