// The hidden layer: one sample a clock, one clock of latency.
//
// Cost: for each unit, a pulse_distance, two shifters, 8 flip-flops and a 16-word ROM.
// A unit registers a = min(sum(floor((x - c)^2 / 16)) >> width, 128), and gives the top FrameBits
// of round(255 x 2^(-(a % 16) / 16)) >> (a / 16). The bias always has Tf - 1 pulses. pulses_o stays
// with the latest sample after out_valid_o falls.
module pulse_gaussian_units #(
    parameter int Inputs    = 9,
    parameter int Units     = 4,
    parameter int FrameBits = 8
) (
    input logic clk_i,
    input logic rst_ni,

    input logic [8*Inputs*Units-1:0] centres_i,
    input logic [       4*Units-1:0] widths_i,

    input  logic                in_valid_i,
    output logic                in_ready_o,
    input  logic [8*Inputs-1:0] sample_i,

    output logic                           out_valid_o,
    input  logic                           out_ready_i,
    output logic [FrameBits*(Units+1)-1:0] pulses_o
);

  // One octave of the Gaussian, the last word first.
  localparam logic [8*16-1:0] Octave = {
    8'd133, 8'd139, 8'd145, 8'd152, 8'd158, 8'd165, 8'd173, 8'd180,
    8'd188, 8'd197, 8'd205, 8'd214, 8'd224, 8'd234, 8'd244, 8'd255
  };

  assign in_ready_o = !out_valid_o || out_ready_i;

  always_ff @(posedge clk_i) begin
    if (!rst_ni) out_valid_o <= 1'b0;
    else if (in_ready_o) out_valid_o <= in_valid_i;
  end

  for (genvar u = 0; u < Units; u++) begin : gen_units
    logic [15:0] distance, scaled;
    logic [7:0] address_d, address_q, height;

    pulse_distance #(
        .Inputs(Inputs),
        .Drop  (4)
    ) u_distance (
        .sample_i,
        .centre_i  (centres_i[8*Inputs*u+:8*Inputs]),
        .distance_o(distance)
    );

    assign scaled = distance >> widths_i[4*u+:4];
    assign address_d = scaled > 16'd128 ? 8'd128 : scaled[7:0];

    always_ff @(posedge clk_i) begin
      if (!rst_ni) address_q <= '0;
      else if (in_valid_i && in_ready_o) address_q <= address_d;
    end

    assign height = Octave[8*address_q[3:0]+:8] >> address_q[7:4];
    assign pulses_o[FrameBits*u+:FrameBits] = FrameBits'(height >> (8 - FrameBits));
  end

  assign pulses_o[FrameBits*Units+:FrameBits] = '1;

endmodule
