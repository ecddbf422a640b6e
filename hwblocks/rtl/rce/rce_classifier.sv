// A trained classifier, ready to use: rce_chip, loaded from ROM after each reset. Rows of codes go
// in, and one decision comes out for each, in order. To learn on the chip, use rce_chip itself.
//
// Cost: rce_chip and rce_loader. in_ready_o is low while it loads.
// Codes are signed, and the missing code, 0x8000, counts as 0. With a projection a word is one
// code.
// Without, it is Lanes codes, the first in the low bits, of which the chip sees 128 + the top 8 of
// CodeBits; a row starts on a new word.
module rce_classifier #(
    parameter  int Units        = 128,
    parameter  int Neurons      = Units,     // in the images; 1 to Units
    parameter  int Bytes        = 128,
    parameter  int Lanes        = 1,
    parameter  int Features     = 0,         // inputs of the projection; 0 builds none
    parameter  int CodeBits     = 12,
    parameter  bit L2           = 1'b1,
    parameter  int Margin       = 0,
    parameter  bit AllContend   = 1'b0,
    parameter      Images       = "memory",
    localparam int WordCodes    = Features > 0 ? 1 : Lanes,
    localparam int UnitBits     = rce_pkg::index_bits(Units),
    localparam int DistanceBits = rce_pkg::distance_bits(L2, Bytes),
    localparam int RadiusBits   = rce_pkg::radius_bits(L2, Bytes)
) (
    input logic clk_i,
    input logic rst_ni,

    input  logic                    in_valid_i,
    output logic                    in_ready_o,
    input  logic [16*WordCodes-1:0] codes_i,

    // The winning neuron.
    output logic                          out_valid_o,
    input  logic                          out_ready_i,
    output rce_pkg::status_e              status_o,
    output logic [rce_pkg::LabelBits-1:0] label_o,
    output logic [          UnitBits-1:0] neuron_o,
    output logic [        RadiusBits-1:0] radius_o,
    output logic [      DistanceBits-1:0] distance_o    // squared under L2
);

  localparam bit Projects = Features > 0;

  logic loaded, load_request, load_beat, request_ready, beat_ready, code_ready, result_valid;
  logic [rce_pkg::LabelBits-1:0] load_label;
  logic [RadiusBits-1:0] load_radius;
  logic [8*Lanes-1:0] centre, top_bits;
  logic coefficient_valid;
  rce_pkg::coefficient_e coefficient_kind;
  logic [rce_pkg::index_bits(Bytes)-1:0] coefficient_output;
  logic [rce_pkg::index_bits(Features)-1:0] coefficient_feature;
  logic [31:0] coefficient_value;
  logic unused_full, unused_found;
  logic [7:0] unused_centre;

  rce_loader #(
      .Neurons   (Neurons),
      .Bytes     (Bytes),
      .Lanes     (Lanes),
      .Features  (Features),
      .RadiusBits(RadiusBits),
      .Images    (Images)
  ) u_loader (
      .clk_i,
      .rst_ni,
      .done_o               (loaded),
      .request_valid_o      (load_request),
      .request_ready_i      (request_ready),
      .request_label_o      (load_label),
      .request_radius_o     (load_radius),
      .beat_valid_o         (load_beat),
      .beat_ready_i         (beat_ready),
      .beat_o               (centre),
      .last_result_i        (result_valid && neuron_o == UnitBits'(Neurons - 1)),
      .coefficient_valid_o  (coefficient_valid),
      .coefficient_kind_o   (coefficient_kind),
      .coefficient_output_o (coefficient_output),
      .coefficient_feature_o(coefficient_feature),
      .coefficient_value_o  (coefficient_value)
  );

  for (genvar lane = 0; lane < Lanes; lane++) begin : gen_lanes
    logic [15:0] code;
    assign code = codes_i[16*(lane%WordCodes)+:16];
    assign top_bits[8*lane+:8] = 8'h80 ^ (code == 16'h8000 ? '0 : 8'({code, 8'd0} >> CodeBits));
  end

  assign in_ready_o  = loaded && (Projects ? code_ready : beat_ready);
  assign out_valid_o = loaded && result_valid;

  // Once loaded, a request to recognise is always waiting for its row.
  rce_chip #(
      .Units   (Units),
      .Bytes   (Bytes),
      .Lanes   (Lanes),
      .Features(Features),
      .L2      (L2)
  ) u_chip (
      .clk_i,
      .rst_ni,
      .start_radius_i       ({RadiusBits{1'b0}}),
      .min_radius_i         ({RadiusBits{1'b0}}),
      .alpha_i              (9'd0),
      .beta_i               (9'd0),
      .middle_gain_i        (8'd0),
      .core_gain_i          (8'd0),
      .max_count_i          (8'd0),
      .min_count_i          (8'd0),
      .conflict_i           (rce_pkg::ConflictKeep),
      .any_class_covers_i   (1'b0),
      .margin_i             (DistanceBits'(Margin)),
      .all_contend_i        (AllContend),
      .request_valid_i      (loaded || load_request),
      .request_ready_o      (request_ready),
      .request_operation_i  (loaded ? rce_pkg::OpRecognise : rce_pkg::OpLoad),
      .request_ranks_i      (16'd1),
      .request_label_i      (load_label),
      .request_radius_i     (load_radius),
      .request_unit_i       ({UnitBits{1'b0}}),
      .request_address_i    ({rce_pkg::index_bits(Bytes) {1'b0}}),
      .beat_valid_i         (loaded ? in_valid_i && !Projects : load_beat),
      .beat_ready_o         (beat_ready),
      .beat_i               (loaded && !Projects ? top_bits : centre),
      .code_valid_i         (loaded && in_valid_i),
      .code_ready_o         (code_ready),
      .code_i               (codes_i[15:0]),
      .coefficient_valid_i  (coefficient_valid),
      .coefficient_kind_i   (coefficient_kind),
      .coefficient_output_i (coefficient_output),
      .coefficient_feature_i(coefficient_feature),
      .coefficient_value_i  (coefficient_value),
      .result_valid_o       (result_valid),
      .result_ready_i       (!loaded || out_ready_i),
      .result_status_o      (status_o),
      .result_full_o        (unused_full),
      .result_found_o       (unused_found),
      .result_unit_o        (neuron_o),
      .result_label_o       (label_o),
      .result_radius_o      (radius_o),
      .result_distance_o    (distance_o),
      .result_centre_o      (unused_centre)
  );

endmodule
