// The projection in front of the processor: a row of Features codes in, a vector of Bytes out.
//
// Cost: one rce_projection_cell for each byte. A row takes a clock for each code and one more to
// reach the output register, which drains a beat a clock while the next row accumulates.
// The missing code, 0x8000, counts as 0. Lanes past the vector's end are 0.
module rce_projection_array #(
    parameter  int Features    = 128,
    parameter  int Bytes       = 32,
    parameter  int Lanes       = 1,
    localparam int FeatureBits = rce_pkg::index_bits(Features),
    localparam int AddressBits = rce_pkg::index_bits(Bytes)
) (
    input logic clk_i,
    input logic rst_ni,

    input logic                                   coefficient_valid_i,
    input rce_pkg::coefficient_e                  coefficient_kind_i,
    input logic                  [AddressBits-1:0] coefficient_output_i,
    input logic                  [FeatureBits-1:0] coefficient_feature_i,
    input logic                  [           31:0] coefficient_value_i,

    input  logic        code_valid_i,
    output logic        code_ready_o,
    input  logic [15:0] code_i,

    output logic               beat_valid_o,
    input  logic               beat_ready_i,
    output logic [8*Lanes-1:0] beat_o
);

  localparam int Beats = (Bytes + Lanes - 1) / Lanes;
  localparam int BeatBits = rce_pkg::index_bits(Beats);

  logic [FeatureBits-1:0] feature_q;
  logic [BeatBits-1:0] beat_q;
  logic summed_q;  // the sums hold a whole row
  logic accumulate, finish, last_code, last_beat;
  logic [15:0] code;
  wire [7:0] bytes[Lanes][Beats];

  assign code_ready_o = !summed_q;
  assign accumulate = code_valid_i && code_ready_o;
  assign finish = summed_q && !beat_valid_o;
  assign last_code = feature_q == FeatureBits'(Features - 1);
  assign last_beat = beat_q == BeatBits'(Beats - 1);
  assign code = code_i == 16'h8000 ? '0 : code_i;

  for (genvar i = 0; i < Beats * Lanes; i++) begin : gen_bytes
    if (i < Bytes) begin : gen_cell
      rce_projection_cell #(
          .Features(Features)
      ) u_cell (
          .clk_i,
          .write_i        (coefficient_valid_i && coefficient_output_i == AddressBits'(i)),
          .write_kind_i   (coefficient_kind_i),
          .write_feature_i(coefficient_feature_i),
          .write_value_i  (coefficient_value_i),
          .accumulate_i   (accumulate),
          .feature_i      (feature_q),
          .code_i         (code),
          .finish_i       (finish),
          .byte_o         (bytes[i%Lanes][i/Lanes])
      );
    end else begin : gen_padding
      assign bytes[i%Lanes][i/Lanes] = '0;
    end
  end

  for (genvar lane = 0; lane < Lanes; lane++) begin : gen_lanes
    assign beat_o[8*lane+:8] = bytes[lane][beat_q];
  end

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      feature_q    <= '0;
      summed_q     <= 1'b0;
      beat_q       <= '0;
      beat_valid_o <= 1'b0;
    end else begin
      if (accumulate) begin
        feature_q <= last_code ? '0 : feature_q + 1'b1;
        summed_q  <= last_code;
      end
      if (finish) begin
        summed_q     <= 1'b0;
        beat_valid_o <= 1'b1;
      end
      if (beat_valid_o && beat_ready_i) begin
        beat_q       <= last_beat ? '0 : beat_q + 1'b1;
        beat_valid_o <= !last_beat;
      end
    end
  end

endmodule
