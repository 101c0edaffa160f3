// Each op of arith and math. The arguments keep the operands from being folded.
func.func @integer(%x: i8) {
  vector.print %x : i8 punctuation <comma>
  return
}

func.func @real(%x: f64) {
  vector.print %x : f64 punctuation <comma>
  return
}

func.func @integers(%a: i8, %b: i8) {
  %two = arith.constant 2 : i8
  %addi = arith.addi %a, %b : i8
  call @integer(%addi) : (i8) -> ()
  %subi = arith.subi %a, %b : i8
  call @integer(%subi) : (i8) -> ()
  %muli = arith.muli %a, %b : i8
  call @integer(%muli) : (i8) -> ()
  %divsi = arith.divsi %a, %b : i8
  call @integer(%divsi) : (i8) -> ()
  %divui = arith.divui %a, %b : i8
  call @integer(%divui) : (i8) -> ()
  %remsi = arith.remsi %a, %b : i8
  call @integer(%remsi) : (i8) -> ()
  %remui = arith.remui %a, %b : i8
  call @integer(%remui) : (i8) -> ()
  %ceildivsi = arith.ceildivsi %a, %b : i8
  call @integer(%ceildivsi) : (i8) -> ()
  %floordivsi = arith.floordivsi %a, %b : i8
  call @integer(%floordivsi) : (i8) -> ()
  %andi = arith.andi %a, %b : i8
  call @integer(%andi) : (i8) -> ()
  %ori = arith.ori %a, %b : i8
  call @integer(%ori) : (i8) -> ()
  %xori = arith.xori %a, %b : i8
  call @integer(%xori) : (i8) -> ()
  %maxsi = arith.maxsi %a, %b : i8
  call @integer(%maxsi) : (i8) -> ()
  %minsi = arith.minsi %a, %b : i8
  call @integer(%minsi) : (i8) -> ()
  %maxui = arith.maxui %a, %b : i8
  call @integer(%maxui) : (i8) -> ()
  %minui = arith.minui %a, %b : i8
  call @integer(%minui) : (i8) -> ()
  %shli = arith.shli %a, %two : i8
  call @integer(%shli) : (i8) -> ()
  %shrsi = arith.shrsi %a, %two : i8
  call @integer(%shrsi) : (i8) -> ()
  %shrui = arith.shrui %a, %two : i8
  call @integer(%shrui) : (i8) -> ()
  %absi = math.absi %a : i8
  call @integer(%absi) : (i8) -> ()
  %ctlz = math.ctlz %a : i8
  call @integer(%ctlz) : (i8) -> ()
  %cttz = math.cttz %a : i8
  call @integer(%cttz) : (i8) -> ()
  %ctpop = math.ctpop %a : i8
  call @integer(%ctpop) : (i8) -> ()
  %eq = arith.cmpi eq, %a, %b : i8
  vector.print %eq : i1 punctuation <no_punctuation>
  %ne = arith.cmpi ne, %a, %b : i8
  vector.print %ne : i1 punctuation <no_punctuation>
  %slt = arith.cmpi slt, %a, %b : i8
  vector.print %slt : i1 punctuation <no_punctuation>
  %sle = arith.cmpi sle, %a, %b : i8
  vector.print %sle : i1 punctuation <no_punctuation>
  %sgt = arith.cmpi sgt, %a, %b : i8
  vector.print %sgt : i1 punctuation <no_punctuation>
  %sge = arith.cmpi sge, %a, %b : i8
  vector.print %sge : i1 punctuation <no_punctuation>
  %ult = arith.cmpi ult, %a, %b : i8
  vector.print %ult : i1 punctuation <no_punctuation>
  %ule = arith.cmpi ule, %a, %b : i8
  vector.print %ule : i1 punctuation <no_punctuation>
  %ugt = arith.cmpi ugt, %a, %b : i8
  vector.print %ugt : i1 punctuation <no_punctuation>
  %uge = arith.cmpi uge, %a, %b : i8
  vector.print %uge : i1 punctuation <no_punctuation>
  vector.print punctuation <comma>
  %signed = arith.sitofp %a : i8 to f64
  call @real(%signed) : (f64) -> ()
  %unsigned = arith.uitofp %a : i8 to f64
  call @real(%unsigned) : (f64) -> ()
  %index = arith.index_castui %a : i8 to index
  vector.print %index : index
  return
}

func.func @compare(%a: f64, %b: f64) {
  %false = arith.cmpf false, %a, %b : f64
  vector.print %false : i1 punctuation <no_punctuation>
  %oeq = arith.cmpf oeq, %a, %b : f64
  vector.print %oeq : i1 punctuation <no_punctuation>
  %ogt = arith.cmpf ogt, %a, %b : f64
  vector.print %ogt : i1 punctuation <no_punctuation>
  %oge = arith.cmpf oge, %a, %b : f64
  vector.print %oge : i1 punctuation <no_punctuation>
  %olt = arith.cmpf olt, %a, %b : f64
  vector.print %olt : i1 punctuation <no_punctuation>
  %ole = arith.cmpf ole, %a, %b : f64
  vector.print %ole : i1 punctuation <no_punctuation>
  %one = arith.cmpf one, %a, %b : f64
  vector.print %one : i1 punctuation <no_punctuation>
  %ord = arith.cmpf ord, %a, %b : f64
  vector.print %ord : i1 punctuation <no_punctuation>
  %ueq = arith.cmpf ueq, %a, %b : f64
  vector.print %ueq : i1 punctuation <no_punctuation>
  %ugt = arith.cmpf ugt, %a, %b : f64
  vector.print %ugt : i1 punctuation <no_punctuation>
  %uge = arith.cmpf uge, %a, %b : f64
  vector.print %uge : i1 punctuation <no_punctuation>
  %ult = arith.cmpf ult, %a, %b : f64
  vector.print %ult : i1 punctuation <no_punctuation>
  %ule = arith.cmpf ule, %a, %b : f64
  vector.print %ule : i1 punctuation <no_punctuation>
  %une = arith.cmpf une, %a, %b : f64
  vector.print %une : i1 punctuation <no_punctuation>
  %uno = arith.cmpf uno, %a, %b : f64
  vector.print %uno : i1 punctuation <no_punctuation>
  %true = arith.cmpf true, %a, %b : f64
  vector.print %true : i1 punctuation <no_punctuation>
  vector.print punctuation <comma>
  %maximumf = arith.maximumf %a, %b : f64
  call @real(%maximumf) : (f64) -> ()
  %minimumf = arith.minimumf %a, %b : f64
  call @real(%minimumf) : (f64) -> ()
  %maxnumf = arith.maxnumf %a, %b : f64
  call @real(%maxnumf) : (f64) -> ()
  %minnumf = arith.minnumf %a, %b : f64
  call @real(%minnumf) : (f64) -> ()
  vector.print punctuation <newline>
  return
}

func.func @reals(%a: f64, %b: f64) {
  %addf = arith.addf %a, %b : f64
  call @real(%addf) : (f64) -> ()
  %subf = arith.subf %a, %b : f64
  call @real(%subf) : (f64) -> ()
  %mulf = arith.mulf %a, %b : f64
  call @real(%mulf) : (f64) -> ()
  %divf = arith.divf %a, %b : f64
  call @real(%divf) : (f64) -> ()
  %remf = arith.remf %a, %b : f64
  call @real(%remf) : (f64) -> ()
  %powf = math.powf %a, %b : f64
  call @real(%powf) : (f64) -> ()
  %copysign = math.copysign %a, %b : f64
  call @real(%copysign) : (f64) -> ()
  %negf = arith.negf %b : f64
  call @real(%negf) : (f64) -> ()
  %absf = math.absf %b : f64
  call @real(%absf) : (f64) -> ()
  %floor = math.floor %b : f64
  call @real(%floor) : (f64) -> ()
  %ceil = math.ceil %b : f64
  call @real(%ceil) : (f64) -> ()
  %round = math.round %b : f64
  call @real(%round) : (f64) -> ()
  %sin = math.sin %b : f64
  call @real(%sin) : (f64) -> ()
  %cos = math.cos %b : f64
  call @real(%cos) : (f64) -> ()
  %tanh = math.tanh %b : f64
  call @real(%tanh) : (f64) -> ()
  %exp = math.exp %b : f64
  call @real(%exp) : (f64) -> ()
  %exp2 = math.exp2 %b : f64
  call @real(%exp2) : (f64) -> ()
  vector.print str "\n"
  %sqrt = math.sqrt %a : f64
  call @real(%sqrt) : (f64) -> ()
  %rsqrt = math.rsqrt %a : f64
  call @real(%rsqrt) : (f64) -> ()
  %log = math.log %a : f64
  call @real(%log) : (f64) -> ()
  %log2 = math.log2 %a : f64
  call @real(%log2) : (f64) -> ()
  %log10 = math.log10 %a : f64
  call @real(%log10) : (f64) -> ()
  %trunc = math.trunc %b : f64
  call @real(%trunc) : (f64) -> ()
  %roundeven = math.roundeven %b : f64
  call @real(%roundeven) : (f64) -> ()
  %tan = math.tan %b : f64
  call @real(%tan) : (f64) -> ()
  %atan = math.atan %b : f64
  call @real(%atan) : (f64) -> ()
  %erf = math.erf %b : f64
  call @real(%erf) : (f64) -> ()
  %expm1 = math.expm1 %b : f64
  call @real(%expm1) : (f64) -> ()
  %log1p = math.log1p %a : f64
  call @real(%log1p) : (f64) -> ()
  %asin = math.asin %sin : f64
  call @real(%asin) : (f64) -> ()
  %acos = math.acos %sin : f64
  call @real(%acos) : (f64) -> ()
  %atan2 = math.atan2 %a, %b : f64
  call @real(%atan2) : (f64) -> ()
  vector.print str "\n"
  %fma = math.fma %a, %b, %a : f64
  call @real(%fma) : (f64) -> ()
  %whole = arith.fptosi %b : f64 to i8
  call @integer(%whole) : (i8) -> ()
  %half = arith.truncf %sqrt : f64 to f16
  %square = arith.mulf %half, %half : f16
  %single = arith.extf %square : f16 to f32
  vector.print %single : f32 punctuation <no_punctuation>
  vector.print punctuation <comma>
  %bits = arith.bitcast %single : f32 to i32
  vector.print %bits : i32
  return
}

func.func @main() {
  %a = arith.constant -77 : i8
  %b = arith.constant 10 : i8
  %c = arith.constant -3 : i8
  call @integers(%a, %b) : (i8, i8) -> ()
  call @integers(%b, %c) : (i8, i8) -> ()
  call @integers(%a, %c) : (i8, i8) -> ()
  %x = arith.constant 7.25 : f64
  %y = arith.constant -2.5 : f64
  %nan = arith.constant 0x7FF8000000000000 : f64
  call @reals(%x, %y) : (f64, f64) -> ()
  call @compare(%x, %y) : (f64, f64) -> ()
  call @compare(%y, %y) : (f64, f64) -> ()
  call @compare(%x, %nan) : (f64, f64) -> ()
  return
}

// Output:
// -67, -87, -2, -7, 17, -7, 9, -7, -8, 2, -69, -71, 10, -77, -77, 10, -52, -20, 44, 77, 0, 0, 5, 0111000011, -77, 179, 179
// 7, 13, -30, -3, 0, 1, 10, -3, -4, 8, -1, -9, 10, -3, -3, 10, 40, 2, 2, 10, 4, 1, 2, 0100111100, 10, 10, 10
// -80, -74, -25, 25, 0, -2, -77, 26, 25, -79, -1, 78, -3, -77, -3, -77, -52, -20, 44, 77, 0, 0, 5, 0111001100, -77, 179, 179
// 4.75, 9.75, -18.125, -2.9, 2.25, 0.0070657, -7.25, 2.5, 2.5, -3, -2, -3, -0.598472, -0.801144, -0.986614, 0.082085, 0.176777,
// 2.69258, 0.371391, 1.981, 2.85798, 0.860338, -2, -2, 0.747022, -1.19029, -0.999593, -0.917915, 2.11021, -0.641593, 2.21239, 1.90286,
// -10.875, -2, 7.25391, 1088954368
// 0011001101100101, 7.25, -2.5, 7.25, -2.5,
// 0101010110101001, -2.5, -2.5, -2.5, -2.5,
// 0000000011111111, nan, nan, 7.25, 7.25,
