// RUN: toyc %s --mark-cold-functions | FileCheck %s

// CHECK: @once() attributes {toy.cold} {
func.func private @once() {
  return
}

// CHECK: @often() {
func.func private @often() {
  return
}

// CHECK: @main() {
func.func @main() {
  call @once() : () -> ()
  affine.for %i = 0 to 100000000 {
    func.call @often() : () -> ()
  }
  return
}
