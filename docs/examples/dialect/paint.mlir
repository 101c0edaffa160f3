// paint.mlir
func.func @paint(%red: !light.color<8>, %blue: !light.color<8>) -> !light.color<8> {
  %same = light.mix %red with 50 of %red : !light.color<8>
  %violet = light.mix %same with 30 of %blue : !light.color<8>
  return %violet : !light.color<8>
}
