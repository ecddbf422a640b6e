// The activated neuron detection unit (ANDU): every reduction over the units.
//
// Cost: one priority encoder and a few wide ORs; there is no tree of comparators. The nearest unit
// is found by elimination, SearchBits a clock, so the time depends on the width of a distance and
// not on the number of units.
// Contenders beat silent units; of equals the lowest index wins. With no candidate the finding is
// Unknown, and the rest of it is 0.
module rce_detection_unit #(
    parameter  int Units        = 128,
    parameter  int DistanceBits = 23,
    parameter  int RadiusBits   = 12,
    localparam int UnitBits     = rce_pkg::index_bits(Units),
    localparam int DigitValues  = 2 ** rce_pkg::SearchBits
) (
    input logic clk_i,
    input logic rst_ni,

    // Settings; see rce_chip.
    input logic [DistanceBits-1:0] margin_i,
    input logic                    any_class_covers_i,

    input rce_pkg::step_e                step_i,
    input logic           [UnitBits-1:0] read_unit_i,

    // A flag from each unit, and a line for each value of the digit that some candidate shows.
    input logic [      Units-1:0] used_i,
    input logic [      Units-1:0] fired_i,
    input logic [      Units-1:0] ally_i,
    input logic [      Units-1:0] candidate_i,
    input logic [      Units-1:0] rival_i,
    input logic [DigitValues-1:0] digits_shown_i,

    // The registers of one unit, within the clock.
    output logic [          UnitBits-1:0] select_o,
    input  logic [rce_pkg::LabelBits-1:0] selected_label_i,
    input  logic [        RadiusBits-1:0] selected_radius_i,
    input  logic [      DistanceBits-1:0] selected_distance_i,
    input  logic [                   7:0] selected_centre_i,

    // The broadcast to the units.
    output logic                           has_vacancy_o,
    output logic [           UnitBits-1:0] vacancy_o,       // the lowest free unit
    output logic                           covered_o,       // the sample needs no new neuron
    output logic [rce_pkg::SearchBits-1:0] lowest_digit_o,
    output logic [         DistanceBits:0] rival_limit_o,

    // The finding, which the NCU reports; see rce_chip.
    output rce_pkg::status_e                          status_o,
    output logic                                      full_o,
    output logic                                      found_o,
    output logic             [          UnitBits-1:0] unit_o,
    output logic             [rce_pkg::LabelBits-1:0] label_o,
    output logic             [        RadiusBits-1:0] radius_o,
    output logic             [      DistanceBits-1:0] distance_o,
    output logic             [                   7:0] centre_o
);

  logic picking, reading, committing, any_flag, unused_any_digit;
  logic [UnitBits-1:0] lowest_unit;

  assign picking = step_i == rce_pkg::StepPick;
  assign reading = step_i == rce_pkg::StepRead;
  assign committing = step_i == rce_pkg::StepCommit;

  rce_priority_encoder #(
      .Count(Units)
  ) u_lowest_unit (
      .flags_i(picking ? candidate_i : ~used_i),
      .found_o(any_flag),
      .index_o(lowest_unit)
  );

  rce_priority_encoder #(
      .Count(DigitValues)
  ) u_lowest_digit (
      .flags_i(digits_shown_i),
      .found_o(unused_any_digit),
      .index_o(lowest_digit_o)
  );

  assign select_o = reading ? read_unit_i : lowest_unit;
  assign rival_limit_o = {1'b0, distance_o} + {1'b0, margin_i};

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      has_vacancy_o <= 1'b1;
      vacancy_o     <= '0;
      covered_o     <= 1'b0;
    end else if (step_i == rce_pkg::StepReport) begin
      has_vacancy_o <= any_flag;
      vacancy_o     <= lowest_unit;
      covered_o     <= 1'b0;
    end else if (step_i == rce_pkg::StepCount) begin
      covered_o <= any_class_covers_i ? |fired_i : |ally_i;
    end
  end

  logic won, shown, taken, renew;

  assign won = picking && any_flag;
  assign shown = reading && used_i[select_o];
  assign taken = committing && !covered_o && has_vacancy_o;
  assign renew = picking || reading || committing || step_i == rce_pkg::StepPrune ||
      step_i == rce_pkg::StepClear;

  always_ff @(posedge clk_i) begin
    if (renew) begin
      status_o   <= picking && !(won && fired_i[select_o]) ? rce_pkg::Unknown : rce_pkg::Identified;
      full_o     <= committing && !covered_o && !has_vacancy_o;
      found_o    <= won || shown || taken;
      unit_o     <= won || shown ? select_o : taken ? vacancy_o : '0;
      label_o    <= won || shown ? selected_label_i : '0;
      radius_o   <= won || shown ? selected_radius_i : '0;
      distance_o <= won ? selected_distance_i : '0;
      centre_o   <= shown ? selected_centre_i : '0;
    end else if (step_i == rce_pkg::StepChallenge && |rival_i) begin
      if (status_o == rce_pkg::Identified) status_o <= rce_pkg::Uncertain;
    end
  end

endmodule
