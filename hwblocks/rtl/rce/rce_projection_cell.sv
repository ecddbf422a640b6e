// One output of the projection: clamp((bias + sum of weight x code) >> shift, 0, 255).
//
// Cost: Features bytes of RAM, an 8 x 16 multiplier, a 32-bit accumulator and a barrel shifter.
// All are signed, and the sum wraps. A coefficient written on one clock counts from the next.
// Coefficients are not reset: write all of them before the first row.
module rce_projection_cell #(
    parameter  int Features    = 128,
    localparam int FeatureBits = rce_pkg::index_bits(Features)
) (
    input logic clk_i,

    input logic                                   write_i,
    input rce_pkg::coefficient_e                  write_kind_i,
    input logic                  [FeatureBits-1:0] write_feature_i,
    input logic                  [           31:0] write_value_i,

    input  logic                          accumulate_i,
    input  logic        [FeatureBits-1:0] feature_i,
    input  logic signed [           15:0] code_i,
    input  logic                          finish_i,      // moves the sum to byte_o
    output logic        [            7:0] byte_o
);

  logic [7:0] weights[Features];
  logic [4:0] shift_q;
  logic signed [7:0] weight;
  logic signed [23:0] product;
  logic signed [31:0] bias_q, sum_d, sum_q, shifted;
  logic [7:0] byte_d;

  assign weight = weights[feature_i];
  assign product = weight * code_i;
  assign sum_d = (feature_i == '0 ? bias_q : sum_q) + {{8{product[23]}}, product};
  assign shifted = sum_q >>> shift_q;
  assign byte_d = shifted[31] ? 8'd0 : |shifted[30:8] ? 8'd255 : shifted[7:0];

  always_ff @(posedge clk_i) begin
    if (accumulate_i) sum_q <= sum_d;
    if (finish_i) byte_o <= byte_d;
    if (write_i) begin
      case (write_kind_i)
        rce_pkg::CoefficientWeight: weights[write_feature_i] <= write_value_i[7:0];
        rce_pkg::CoefficientBias: bias_q <= write_value_i;
        default: shift_q <= write_value_i[4:0];
      endcase
    end
  end

endmodule
