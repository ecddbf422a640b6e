// The squared distance between two samples, each square less its Drop low bits.
//
// Cost: a subtractor and an 8-bit squarer for each input, and their adder tree; no register.
module pulse_distance #(
    parameter  int Inputs       = 9,  // at most 16
    parameter  int Drop         = 0,
    localparam int DistanceBits = 20 - Drop
) (
    input  logic [    8*Inputs-1:0] sample_i,
    input  logic [    8*Inputs-1:0] centre_i,
    output logic [DistanceBits-1:0] distance_o
);

  function automatic logic [19:0] square(input logic [7:0] a, input logic [7:0] b);
    logic [7:0] gap;
    gap = a > b ? a - b : b - a;
    square = 20'(gap) * 20'(gap);
  endfunction

  always_comb begin
    distance_o = '0;
    for (int i = 0; i < Inputs; i++) begin
      distance_o += DistanceBits'(square(sample_i[8*i+:8], centre_i[8*i+:8]) >> Drop);
    end
  end

endmodule
