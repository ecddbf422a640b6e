// The RCE processor of Cho, Jung, Lee and Jung (Electronics 8(5):563, 2019, Fig. 6), with a
// projection in front. It matches radial::hw::rce::Chip on every output on every clock.
//
//   code --> projection --+                    +--> neuron units <--> ANDU
//                         +--> FMU --> NCU ----+                       |
//   beat -----------------+             ^  +--> result                 |
//   request ----------------------------+------------------------------+
//
// Cost: Units x Bytes of RAM, and logic in proportion to Units x Lanes. With the defaults, which
// are the paper's chip, recognition takes 144 clocks and learning 140.
// Requests and vectors are paired in order. A vector comes as codes or as beats; let one kind drain
// before sending the other. No output depends on an input within the clock. Reset is synchronous.
// The nearest firing neuron wins, and of equals the lowest unit. If none fires, the nearest is
// reported as Unknown; with no neuron at all, result_found_o is low too.
module rce_chip #(
    parameter  int Units        = 128,
    parameter  int Bytes        = 128,   // in a neuron; at most 16384
    parameter  int Lanes        = 1,     // bytes a clock; at most 32
    parameter  int Features     = 0,     // inputs of the projection; 0 builds none
    parameter  bit L2           = 1'b1,  // or else L1
    localparam int UnitBits     = rce_pkg::index_bits(Units),
    localparam int AddressBits  = rce_pkg::index_bits(Bytes),
    localparam int FeatureBits  = rce_pkg::index_bits(Features),
    localparam int DistanceBits = rce_pkg::distance_bits(L2, Bytes),
    localparam int RadiusBits   = rce_pkg::radius_bits(L2, Bytes)
) (
    input logic clk_i,
    input logic rst_ni,

    // Settings, held steady while a request is served. TR, DDA, HPL and the zoned learner are four
    // settings of the first ten.
    input logic [       RadiusBits-1:0] start_radius_i,      // Rmax
    input logic [       RadiusBits-1:0] min_radius_i,        // Rmin, also the core zone's radius
    input logic [rce_pkg::RateBits-1:0] alpha_i,             // eq. 4
    input logic [rce_pkg::RateBits-1:0] beta_i,              // eq. 7
    input logic [                  7:0] middle_gain_i,       // theta of eq. 6; the rim counts 1
    input logic [                  7:0] core_gain_i,         // gamma
    input logic [                  7:0] max_count_i,         // fmax
    input logic [                  7:0] min_count_i,         // tau: a neuron with less is pruned
    input rce_pkg::conflict_e           conflict_i,
    input logic                         any_class_covers_i,  // TR: add none where any neuron fires
    input logic [     DistanceBits-1:0] margin_i,            // a rival this near makes Uncertain
    input logic                         all_contend_i,       // the nearest wins, firing or not

    input  logic                          request_valid_i,
    output logic                          request_ready_o,
    input  rce_pkg::operation_e           request_operation_i,
    input  logic [ rce_pkg::RankBits-1:0] request_ranks_i,    // OpRecognise: classes to report
    input  logic [rce_pkg::LabelBits-1:0] request_label_i,    // OpLearn, OpLoad
    input  logic [        RadiusBits-1:0] request_radius_i,   // OpLoad
    input  logic [          UnitBits-1:0] request_unit_i,     // OpRead; below Units
    input  logic [       AddressBits-1:0] request_address_i,  // OpRead; below Bytes

    // The first byte is in the low bits. Lanes past the vector's end are ignored.
    input  logic               beat_valid_i,
    output logic               beat_ready_o,
    input  logic [8*Lanes-1:0] beat_i,

    input  logic        code_valid_i,
    output logic        code_ready_o,
    input  logic [15:0] code_i,

    // Always taken.
    input logic                   coefficient_valid_i,
    input rce_pkg::coefficient_e  coefficient_kind_i,
    input logic [AddressBits-1:0] coefficient_output_i,
    input logic [FeatureBits-1:0] coefficient_feature_i,  // CoefficientWeight
    input logic [           31:0] coefficient_value_i,

    // A field that the operation does not name is 0, as are those after `found` when it is low.
    output logic                          result_valid_o,
    input  logic                          result_ready_i,
    output rce_pkg::status_e              result_status_o,    // OpRecognise
    output logic                          result_full_o,      // a unit was needed and none was free
    output logic                          result_found_o,     // a unit won, was taken, or is in use
    output logic [          UnitBits-1:0] result_unit_o,
    output logic [rce_pkg::LabelBits-1:0] result_label_o,     // OpRecognise, OpRead
    output logic [        RadiusBits-1:0] result_radius_o,    // OpRecognise, OpRead
    output logic [      DistanceBits-1:0] result_distance_o,  // OpRecognise; squared under L2
    output logic [                   7:0] result_centre_o     // OpRead
);

  localparam int Beats = (Bytes + Lanes - 1) / Lanes;
  localparam int BeatBits = rce_pkg::index_bits(Beats);
  localparam int Digits = DistanceBits / rce_pkg::SearchBits + 1;

  logic projected_valid, memory_ready, stored_valid, stored_ready;
  logic [8*Lanes-1:0] projected, stored;

  if (Features > 0) begin : gen_projection
    rce_projection_array #(
        .Features(Features),
        .Bytes   (Bytes),
        .Lanes   (Lanes)
    ) u_projection (
        .beat_valid_o(projected_valid),
        .beat_ready_i(memory_ready),
        .beat_o      (projected),
        .*
    );
  end else begin : gen_no_projection
    logic unused_inputs;
    assign unused_inputs = ^{code_valid_i, code_i, coefficient_valid_i, coefficient_kind_i,
                             coefficient_output_i, coefficient_feature_i, coefficient_value_i};
    assign code_ready_o = 1'b0;
    assign projected_valid = 1'b0;
    assign projected = '0;
  end

  assign beat_ready_o = memory_ready && !projected_valid;

  // The spare word lets even a vector of one beat be written and read on the same clock.
  rce_feature_memory #(
      .Depth(Beats + 1),
      .Width(8 * Lanes)
  ) u_memory (
      .clk_i,
      .rst_ni,
      .in_valid_i (projected_valid || beat_valid_i),
      .in_ready_o (memory_ready),
      .in_data_i  (projected_valid ? projected : beat_i),
      .out_valid_o(stored_valid),
      .out_ready_i(stored_ready),
      .out_data_o (stored)
  );

  rce_pkg::step_e step;
  logic [BeatBits-1:0] fetch, beat_index;
  logic [8*Lanes-1:0] beat;
  logic [Digits-1:0] digit;
  logic [RadiusBits-1:0] trial_bit, new_radius;
  logic [rce_pkg::LabelBits-1:0] sample_label;
  logic [UnitBits-1:0] read_unit;
  logic [rce_pkg::index_bits(Lanes)-1:0] read_lane;
  logic report;

  rce_control_unit #(
      .Units(Units),
      .Bytes(Bytes),
      .Lanes(Lanes),
      .L2   (L2)
  ) u_control (
      .beat_valid_i(stored_valid),
      .beat_ready_o(stored_ready),
      .beat_i      (stored),
      .step_o      (step),
      .fetch_o     (fetch),
      .beat_index_o(beat_index),
      .beat_o      (beat),
      .digit_o     (digit),
      .trial_bit_o (trial_bit),
      .radius_o    (new_radius),
      .label_o     (sample_label),
      .unit_o      (read_unit),
      .lane_o      (read_lane),
      .report_o    (report),
      .*
  );

  logic has_vacancy, covered;
  logic [UnitBits-1:0] vacancy, select;
  logic [rce_pkg::SearchBits-1:0] lowest_digit;
  logic [DistanceBits:0] rival_limit;
  logic [rce_pkg::LabelBits-1:0] found_label, label;
  logic [Units-1:0] used, fired, ally, candidate, rival;
  wire [rce_pkg::SearchBits-1:0] digits[Units];
  wire [rce_pkg::LabelBits-1:0] labels[Units];
  wire [RadiusBits-1:0] radii[Units];
  wire [DistanceBits-1:0] distances[Units];
  wire [8*Lanes-1:0] centres[Units];

  // One label bus, so that a unit needs one comparator for it.
  assign label = step == rce_pkg::StepChallenge ? found_label : sample_label;

  for (genvar u = 0; u < Units; u++) begin : gen_units
    rce_neuron_unit #(
        .Bytes(Bytes),
        .Lanes(Lanes),
        .L2   (L2)
    ) u_unit (
        .step_i        (step),
        .fetch_i       (fetch),
        .beat_index_i  (beat_index),
        .beat_i        (beat),
        .digit_i       (digit),
        .trial_bit_i   (trial_bit),
        .radius_i      (new_radius),
        .label_i       (label),
        .vacant_i      (has_vacancy && vacancy == UnitBits'(u)),
        .covered_i     (covered),
        .lowest_digit_i(lowest_digit),
        .rival_limit_i (rival_limit),
        .used_o        (used[u]),
        .fired_o       (fired[u]),
        .ally_o        (ally[u]),
        .candidate_o   (candidate[u]),
        .rival_o       (rival[u]),
        .digit_o       (digits[u]),
        .label_o       (labels[u]),
        .radius_o      (radii[u]),
        .distance_o    (distances[u]),
        .centre_o      (centres[u]),
        .*
    );
  end

  logic [2**rce_pkg::SearchBits-1:0] digits_shown;
  logic [8*Lanes-1:0] selected_beat;

  always_comb begin
    digits_shown = '0;
    for (int u = 0; u < Units; u++) begin
      digits_shown |= candidate[u] ? (2 ** rce_pkg::SearchBits)'(1) << digits[u] : '0;
    end
  end
  assign selected_beat = centres[select];

  rce_pkg::status_e status;
  logic full, found;
  logic [UnitBits-1:0] found_unit;
  logic [RadiusBits-1:0] found_radius;
  logic [DistanceBits-1:0] found_distance;
  logic [7:0] found_centre;

  rce_detection_unit #(
      .Units       (Units),
      .DistanceBits(DistanceBits),
      .RadiusBits  (RadiusBits)
  ) u_detection (
      .step_i             (step),
      .read_unit_i        (read_unit),
      .used_i             (used),
      .fired_i            (fired),
      .ally_i             (ally),
      .candidate_i        (candidate),
      .rival_i            (rival),
      .digits_shown_i     (digits_shown),
      .select_o           (select),
      .selected_label_i   (labels[select]),
      .selected_radius_i  (radii[select]),
      .selected_distance_i(distances[select]),
      .selected_centre_i  (selected_beat[8*read_lane+:8]),
      .has_vacancy_o      (has_vacancy),
      .vacancy_o          (vacancy),
      .covered_o          (covered),
      .lowest_digit_o     (lowest_digit),
      .rival_limit_o      (rival_limit),
      .status_o           (status),
      .full_o             (full),
      .found_o            (found),
      .unit_o             (found_unit),
      .label_o            (found_label),
      .radius_o           (found_radius),
      .distance_o         (found_distance),
      .centre_o           (found_centre),
      .*
  );

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      result_status_o   <= rce_pkg::Identified;
      result_full_o     <= 1'b0;
      result_found_o    <= 1'b0;
      result_unit_o     <= '0;
      result_label_o    <= '0;
      result_radius_o   <= '0;
      result_distance_o <= '0;
      result_centre_o   <= '0;
    end else if (report) begin
      result_status_o   <= status;
      result_full_o     <= full;
      result_found_o    <= found;
      result_unit_o     <= found_unit;
      result_label_o    <= found_label;
      result_radius_o   <= found_radius;
      result_distance_o <= found_distance;
      result_centre_o   <= found_centre;
    end
  end

endmodule
