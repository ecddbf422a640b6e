// A neuron unit (NU): one centre, its radius, label and activation counter.
//
// Cost: Bytes of RAM with a synchronous read, one comparator, and one multiplier that the first
// lane's square, the firing test, the zones of eq. 6 and the reduction of eq. 7 take in turn. Under
// L2 each further lane adds an 8-bit squarer.
// A neuron fires at distance <= radius. Only `used` is reset: a free unit raises no flag, whatever
// its other registers hold.
module rce_neuron_unit #(
    parameter  int Bytes        = 128,
    parameter  int Lanes        = 1,
    parameter  bit L2           = 1'b1,
    localparam int Beats        = (Bytes + Lanes - 1) / Lanes,
    localparam int BeatBits     = rce_pkg::index_bits(Beats),
    localparam int DistanceBits = rce_pkg::distance_bits(L2, Bytes),
    localparam int RadiusBits   = rce_pkg::radius_bits(L2, Bytes),
    localparam int Digits       = DistanceBits / rce_pkg::SearchBits + 1
) (
    input logic clk_i,
    input logic rst_ni,

    // Settings; see rce_chip.
    input logic               [       RadiusBits-1:0] min_radius_i,
    input logic               [rce_pkg::RateBits-1:0] beta_i,
    input logic               [                  7:0] middle_gain_i,
    input logic               [                  7:0] core_gain_i,
    input logic               [                  7:0] max_count_i,
    input logic               [                  7:0] min_count_i,
    input rce_pkg::conflict_e                         conflict_i,
    input logic                                       all_contend_i,

    // The NCU's command; see rce_control_unit.
    input rce_pkg::step_e                          step_i,
    input logic           [          BeatBits-1:0] fetch_i,
    input logic           [          BeatBits-1:0] beat_index_i,
    input logic           [           8*Lanes-1:0] beat_i,
    input logic           [            Digits-1:0] digit_i,
    input logic           [        RadiusBits-1:0] trial_bit_i,
    input logic           [        RadiusBits-1:0] radius_i,
    input logic           [rce_pkg::LabelBits-1:0] label_i,

    // The ANDU's broadcast; see rce_detection_unit.
    input logic                           vacant_i,
    input logic                           covered_i,
    input logic [rce_pkg::SearchBits-1:0] lowest_digit_i,
    input logic [         DistanceBits:0] rival_limit_i,

    output logic                           used_o,
    output logic                           fired_o,
    output logic                           ally_o,       // fired on a sample of its own class
    output logic                           candidate_o,
    output logic                           rival_o,      // in StepChallenge
    output logic [rce_pkg::SearchBits-1:0] digit_o,      // in StepSearch
    output logic [ rce_pkg::LabelBits-1:0] label_o,
    output logic [         RadiusBits-1:0] radius_o,
    output logic [       DistanceBits-1:0] distance_o,
    output logic [            8*Lanes-1:0] centre_o      // the beat fetched on the clock before
);

  localparam int LengthBits = RadiusBits + 1;
  localparam int ReachBits = L2 ? 2 * LengthBits : LengthBits;
  localparam int ProductBits = LengthBits + (L2 ? LengthBits : rce_pkg::RateBits);
  localparam int LastLanes = Bytes - (Beats - 1) * Lanes;
  localparam int KeyBits = Digits * rce_pkg::SearchBits;

  logic used_d, used_q, fired_d, fired_q, contends_d, contends_q;
  logic candidate_d, candidate_q, reported_d, reported_q;
  logic ally_d, ally_q, middle_d, middle_q, core_d, core_q;
  logic [7:0] count_d, count_q;
  logic [rce_pkg::LabelBits-1:0] label_d, label_q;
  logic [RadiusBits-1:0] radius_d, radius_q;
  logic [DistanceBits-1:0] distance_d, distance_q;

  // The centre. The vacant unit stores every vector, in case it is to become a neuron.
  logic [8*Lanes-1:0] centre[Beats];

  always_ff @(posedge clk_i) begin
    if (step_i == rce_pkg::StepAccumulate && vacant_i) centre[beat_index_i] <= beat_i;
    centre_o <= centre[fetch_i];
  end

  logic [8*Lanes-1:0] gaps;

  for (genvar lane = 0; lane < Lanes; lane++) begin : gen_gaps
    logic [8:0] difference;
    logic past_end;
    assign difference = {1'b0, beat_i[8*lane+:8]} - {1'b0, centre_o[8*lane+:8]};
    assign past_end = lane >= LastLanes && beat_index_i == BeatBits'(Beats - 1);
    assign gaps[8*lane+:8] = past_end ? '0 : difference[8] ? -difference[7:0] : difference[7:0];
  end

  // The shared multiplier. `reach` is `length` as a distance.
  logic [LengthBits-1:0] length;
  logic [ProductBits-1:0] product;
  logic [ReachBits-1:0] reach;

  always_comb begin
    case (step_i)
      rce_pkg::StepAccumulate: length = LengthBits'(gaps[7:0]);
      rce_pkg::StepMiddle: length = {1'b0, radius_q} + {1'b0, min_radius_i};
      rce_pkg::StepCore: length = {1'b0, min_radius_i};
      rce_pkg::StepRegrow: length = {1'b0, radius_q | trial_bit_i};
      default: length = {1'b0, radius_q};
    endcase
  end

  if (L2) begin : gen_square
    logic [LengthBits-1:0] factor;
    assign factor  = step_i == rce_pkg::StepShrink ? LengthBits'(beta_i) : length;
    assign product = length * factor;
    assign reach   = product;
  end else begin : gen_plain
    logic unused_product;
    assign product = length * beta_i;
    assign reach = length;
    assign unused_product = ^{product[ProductBits-1:RadiusBits+8], product[7:0]};
  end

  // The shared comparator. The middle zone ends at (radius + min_radius) / 2.
  logic [ReachBits-1:0] bound;
  logic is_inside;

  always_comb begin
    case (step_i)
      rce_pkg::StepMiddle: bound = reach >> (L2 ? 2 : 1);
      rce_pkg::StepChallenge: bound = ReachBits'(rival_limit_i);
      default: bound = reach;
    endcase
  end
  assign is_inside = ReachBits'(distance_q) <= bound;

  // The search runs over {silent, distance}, so contenders beat the rest.
  logic [KeyBits-1:0] key;
  assign key = KeyBits'({!contends_q, distance_q});

  always_comb begin
    digit_o = '0;
    for (int d = 0; d < Digits; d++) begin
      digit_o |= digit_i[d] ? key[d*rce_pkg::SearchBits+:rce_pkg::SearchBits] : '0;
    end
  end

  logic same_class, in_conflict;
  logic [7:0] gain;
  logic [8:0] raised_count;
  logic [DistanceBits-1:0] beat_distance;

  assign same_class = label_q == label_i;
  assign in_conflict = fired_q && !ally_q && conflict_i != rce_pkg::ConflictKeep;
  assign gain = core_q ? core_gain_i : middle_q ? middle_gain_i : 8'd1;
  assign raised_count = {1'b0, count_q} + {1'b0, gain};

  function automatic logic [DistanceBits-1:0] gap_distance(input logic [7:0] gap);
    gap_distance = L2 ? DistanceBits'(gap) * DistanceBits'(gap) : DistanceBits'(gap);
  endfunction

  always_comb begin
    beat_distance = DistanceBits'(reach[(L2?15:7):0]);
    for (int lane = 1; lane < Lanes; lane++) begin
      beat_distance += gap_distance(gaps[8*lane+:8]);
    end
  end

  always_comb begin
    used_d = used_q;
    fired_d = fired_q;
    contends_d = contends_q;
    candidate_d = candidate_q;
    reported_d = reported_q;
    ally_d = ally_q;
    middle_d = middle_q;
    core_d = core_q;
    count_d = count_q;
    label_d = label_q;
    radius_d = radius_q;
    distance_d = distance_q;
    case (step_i)
      rce_pkg::StepAccumulate: distance_d = (beat_index_i == '0 ? '0 : distance_q) + beat_distance;
      rce_pkg::StepFire: begin
        fired_d = used_q && is_inside;
        contends_d = used_q && (is_inside || all_contend_i);
        reported_d = 1'b0;
      end
      rce_pkg::StepEnter: candidate_d = used_q && !reported_q;
      rce_pkg::StepSearch: candidate_d = candidate_q && digit_o == lowest_digit_i;
      rce_pkg::StepChallenge: reported_d = reported_q || same_class;
      rce_pkg::StepMatch: ally_d = fired_q && same_class;
      rce_pkg::StepMiddle: middle_d = is_inside;
      rce_pkg::StepCore: core_d = is_inside;
      rce_pkg::StepCount:
      if (ally_q) count_d = raised_count > {1'b0, max_count_i} ? max_count_i : raised_count[7:0];
      rce_pkg::StepShrink:
      if (in_conflict) begin
        radius_d = conflict_i == rce_pkg::ConflictReduce ? product[8+:RadiusBits] : '0;
      end
      rce_pkg::StepFloor: if (in_conflict && radius_q < min_radius_i) radius_d = min_radius_i;
      rce_pkg::StepRegrow: if (in_conflict && !is_inside) radius_d = radius_q | trial_bit_i;
      rce_pkg::StepCommit:
      if (vacant_i && !covered_i) begin
        used_d   = 1'b1;
        label_d  = label_i;
        radius_d = radius_i;
        count_d  = '0;
      end
      rce_pkg::StepPrune: begin
        used_d  = used_q && count_q >= min_count_i;
        count_d = '0;
      end
      rce_pkg::StepClear: used_d = 1'b0;
      default: ;
    endcase
  end

  always_ff @(posedge clk_i) begin
    used_q      <= rst_ni && used_d;
    fired_q     <= fired_d;
    contends_q  <= contends_d;
    candidate_q <= candidate_d;
    reported_q  <= reported_d;
    ally_q      <= ally_d;
    middle_q    <= middle_d;
    core_q      <= core_d;
    count_q     <= count_d;
    label_q     <= label_d;
    radius_q    <= radius_d;
    distance_q  <= distance_d;
  end

  assign used_o = used_q;
  assign fired_o = fired_q;
  assign ally_o = ally_q;
  assign candidate_o = candidate_q;
  assign rival_o = contends_q && !same_class && is_inside;
  assign label_o = label_q;
  assign radius_o = radius_q;
  assign distance_o = distance_q;

endmodule
