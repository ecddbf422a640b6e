// A trained network, ready to use: pulse_core with its parameters in ROM, and the scaling of its
// count to an edge strength, clamp(count x Gain / 16, 0, 255).
//
// Cost: that of pulse_core, less what synthesis folds of the constant parameters. A window takes Tf
// clocks of one lane. The memory images are read from the folder Images.
module pulse_detector #(
    parameter int Inputs    = 9,
    parameter int Units     = 4,
    parameter int FrameBits = 8,
    parameter int Lanes     = 1,
    parameter int Gain      = 16,  // Q12.4
    parameter     Images    = "memory"
) (
    input logic clk_i,
    input logic rst_ni,

    // The network's inputs for one pixel, the first in the low byte.
    input  logic                in_valid_i,
    output logic                in_ready_o,
    input  logic [8*Inputs-1:0] sample_i,

    output logic       out_valid_o,
    input  logic       out_ready_i,
    output logic [7:0] strength_o
);

  logic [7:0] centre_rom[Units*Inputs];
  logic [3:0] width_rom[Units];
  logic [15:0] weight_rom[Units+1];

  initial begin
    $readmemh({Images, "/centres.hex"}, centre_rom);
    $readmemh({Images, "/widths.hex"}, width_rom);
    $readmemh({Images, "/weights.hex"}, weight_rom);
  end

  logic [8*Inputs*Units-1:0] centres;
  logic [4*Units-1:0] widths;
  logic [16*(Units+1)-1:0] weights;

  for (genvar i = 0; i < Units * Inputs; i++) begin : gen_centres
    assign centres[8*i+:8] = centre_rom[i];
  end
  for (genvar u = 0; u < Units; u++) begin : gen_widths
    assign widths[4*u+:4] = width_rom[u];
  end
  for (genvar j = 0; j <= Units; j++) begin : gen_weights
    assign weights[16*j+:16] = weight_rom[j];
  end

  logic [15:0] count;
  logic [FrameBits*(Units+1)-1:0] unused_pulses;

  pulse_core #(
      .Inputs   (Inputs),
      .Units    (Units),
      .FrameBits(FrameBits),
      .Lanes    (Lanes)
  ) u_core (
      .centres_i      (centres),
      .widths_i       (widths),
      .weights_i      (weights),
      .count_o        (count),
      .hidden_pulses_o(unused_pulses),
      .*
  );

  logic [31:0] scaled;

  assign scaled = ({17'd0, count[14:0]} * Gain) >> 4;
  assign strength_o = count[15] ? 8'd0 : scaled > 32'd255 ? 8'd255 : scaled[7:0];

endmodule
