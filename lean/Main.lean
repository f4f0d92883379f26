import Boardproof.Checker
import Boardproof.Strip.Checker
/-!
`checker FOLDER` prints `verified`, `rejected REASON` or `unsupported REASON`.

The folder holds `certificate.json`, `evidence.json`, `hints.json`, and in `files/` those that the
evidence names. Nothing is compressed.
-/
open Boardproof

def main (arguments : List String) : IO Unit := do
  let [(folder : String)] := arguments | throw (.userError "usage: checker FOLDER")
  let folder := System.FilePath.mk folder
  let certificate ← IO.FS.readBinFile (folder / "certificate.json")
  let evidence ← IO.FS.readBinFile (folder / "evidence.json")
  let hints ← IO.FS.readBinFile (folder / "hints.json")
  let mut files : Std.HashMap String ByteArray := {}
  for entry in ← (folder / "files").readDir do
    files := files.insert entry.fileName (← IO.FS.readBinFile entry.path)
  let verdict : Read Unit := do
    if Strip.isFormula certificate then Strip.check certificate (← Json.parse evidence)
    else check certificate (← Json.parse evidence) (← Json.parse hints) files.get?
  match verdict with
  | .ok () => IO.println "verified"
  | .error (.rejected reason) => IO.println s!"rejected {reason}"
  | .error (.unsupported reason) => IO.println s!"unsupported {reason}"
  (← IO.getStdout).flush
  IO.Process.exit 0  -- without waiting for cases that no longer matter
