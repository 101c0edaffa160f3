// The index dialect, and the rarer ops of arith and math.
func.func @integers(%a: i64, %b: i64) {
  %sum, %carry = arith.addui_extended %a, %b : i64, i1
  %wide_carry = arith.extui %carry : i1 to i64
  %low, %signed = arith.mulsi_extended %a, %b : i64
  %_, %unsigned = arith.mului_extended %a, %b : i64
  %up = arith.ceildivui %a, %b : i64
  %x = arith.trunci %a : i64 to i16
  %y = arith.trunci %b : i64 to i16
  %short:2 = arith.mulsi_extended %x, %y : i16
  %high = arith.extsi %short#1 : i16 to i64
  %all = vector.from_elements %sum, %wide_carry, %low, %signed, %unsigned, %up, %high : vector<7xi64>
  vector.print %all : vector<7xi64>
  return
}

func.func @indices(%a: index, %b: index) {
  %two = index.constant 2
  %0 = index.divs %a, %b
  %1 = index.ceildivs %a, %b
  %2 = index.floordivs %a, %b
  %3 = index.rems %a, %b
  %4 = index.maxs %a, %b
  %5 = index.minu %a, %b
  %6 = index.shrs %a, %two
  %7 = index.xor %a, %b
  %8 = index.ceildivu %b, %two
  %9 = index.sizeof
  %all = vector.from_elements %0, %1, %2, %3, %4, %5, %6, %7, %8, %9 : vector<10xindex>
  %signed = arith.index_cast %all : vector<10xindex> to vector<10xi32>
  vector.print %signed : vector<10xi32>
  %below = index.cmp ult(%a, %b)
  %true = index.bool.constant true
  %not = arith.xori %below, %true : i1
  vector.print %not : i1
  return
}

func.func @floats(%x: f64, %n: i32) {
  %one = arith.constant 1.0 : f64
  %more = arith.addf %x, %one : f64
  %0 = math.sinh %x : f64
  %1 = math.cosh %x : f64
  %2 = math.asinh %x : f64
  %3 = math.acosh %more : f64
  %4 = math.atanh %x : f64
  %5 = math.cbrt %x : f64
  %6 = math.erfc %x : f64
  %7, %8 = math.sincos %x : f64
  %9 = math.fpowi %x, %n : f64, i32
  %all = vector.from_elements %0, %1, %2, %3, %4, %5, %6, %7, %8, %9 : vector<10xf64>
  vector.print %all : vector<10xf64>
  return
}

func.func @main() {
  %a = arith.constant -81985529216486895 : i64
  %b = arith.constant 1311768467463790320 : i64
  call @integers(%a, %b) : (i64, i64) -> ()
  call @integers(%a, %a) : (i64, i64) -> ()
  %i = index.constant -7
  %j = index.constant 3
  call @indices(%i, %j) : (index, index) -> ()
  %x = arith.constant 0.25 : f64
  %y = arith.constant 0.75 : f64
  %m = arith.constant -3 : i32
  %n = arith.constant 5 : i32
  call @floats(%x, %m) : (f64, i32) -> ()
  call @floats(%y, %n) : (f64, i32) -> ()

  %bases = arith.constant dense<[3, -2, -1, 5, 1]> : vector<5xi32>
  %powers = arith.constant dense<[4, 5, -3, -1, -2]> : vector<5xi32>
  %raised = math.ipowi %bases, %powers : vector<5xi32>
  vector.print %raised : vector<5xi32>
  %odd = arith.constant dense<[1.0, 0.0, 1.0e-40, 0xFF800000, 0x7FC00000]> : vector<5xf32>
  %nan = math.isnan %odd : vector<5xf32>
  %finite = math.isfinite %odd : vector<5xf32>
  vector.print %nan : vector<5xi1>
  vector.print %finite : vector<5xi1>
  %small = arith.constant 1.5 : f32
  %scale = arith.constant 5.0 : f32
  %scaled = arith.scaling_extf %small, %scale : f32, f32 to f64
  %back = arith.scaling_truncf %x, %scale : f64, f32 to f32
  vector.print %scaled : f64
  vector.print %back : f32
  %unset = ub.poison : vector<1xi32>
  %set = vector.insert %n, %unset [0] : i32 into vector<1xi32>
  vector.print %set : vector<1xi32>
  return
}

// Output:
// ( 1229782938247303425, 1, 3864615657200266736, -5830082077616846, 1305938385386173474, 15, -1656 )
// ( -163971058432973790, 1, -2547381487788710623, 364380129851052, -163606678303122738, 1, 2506 )
// ( -2, -2, -3, -1, 3, 3, -2, -6, 2, 64 )
// 1
// ( 0.252612, 1.03141, 0.247466, 0.693147, 0.255413, 0.629961, 0.723674, 0.247404, 0.968912, 64 )
// ( 0.822317, 1.29468, 0.693147, 1.15881, 0.972955, 0.90856, 0.288844, 0.681639, 0.731689, 0.237305 )
// ( 81, -32, -1, 0, 1 )
// ( 0, 0, 0, 0, 1 )
// ( 1, 1, 1, 0, 0 )
// 6
// 0.0625
// ( 5 )
